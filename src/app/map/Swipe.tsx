import { ChevronsLeftRight } from 'lucide-react';
import type { KeyboardEvent, PointerEvent } from 'react';
import { clamp } from '../../geometry/numbers.ts';
import { moveEarlierSwipe, useEarlierImageSlice } from '../findings/earlier-image-slice.ts';
import { t } from '../language/translate.ts';
import { updateShadowSettings, useShadowSlice } from '../shadows/shadow-slice.ts';

const KEY_STEPS: Record<string, number> = { ArrowLeft: -0.02, ArrowRight: 0.02 };

export function Swipes() {
  const shadows = useShadowSlice();
  const earlier = useEarlierImageSlice();
  return (
    <>
      {shadows.isOn && shadows.swipe !== undefined && (
        <Swipe
          position={shadows.swipe}
          leftLabel={t`Original`}
          rightLabel={t`Lifted`}
          onMove={(swipe) => updateShadowSettings({ swipe })}
        />
      )}
      {earlier.earlierImage && (
        <Swipe position={earlier.swipe} leftLabel={t`Earlier`} rightLabel={t`Now`} onMove={moveEarlierSwipe} />
      )}
    </>
  );
}

/** A draggable divider between two images. `position` is a fraction of the map's width. */
function Swipe({
  position,
  leftLabel,
  rightLabel,
  onMove,
}: {
  position: number;
  leftLabel: string;
  rightLabel: string;
  onMove(fraction: number): void;
}) {
  const moveTo = (fraction: number) => onMove(clamp(fraction, 0.01, 0.99));
  const handlePointerMove = ({ currentTarget, pointerId, clientX }: PointerEvent) => {
    const stage = currentTarget.parentElement?.getBoundingClientRect();
    if (stage && currentTarget.hasPointerCapture(pointerId)) moveTo((clientX - stage.left) / stage.width);
  };
  return (
    <div
      className="swipe"
      style={{ left: `${position * 100}%` }}
      role="slider"
      tabIndex={0}
      aria-label={t`Swipe position`}
      aria-valuenow={Math.round(position * 100)}
      onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
      onPointerMove={handlePointerMove}
      onKeyDown={({ key }: KeyboardEvent) => moveTo(position + (KEY_STEPS[key] ?? 0))}
    >
      <span className="swipe-label">
        {leftLabel} <ChevronsLeftRight size={16} /> {rightLabel}
      </span>
    </div>
  );
}
