import { ActionIcon, CloseButton } from '@mantine/core';
import { Eye, EyeOff } from 'lucide-react';
import type { CSSProperties, ReactNode } from 'react';
import { formatNumber, t } from '../language/translate.ts';
import { type MapLayerId, toggleLayer, useDisplaySlice } from './display-slice.ts';

export function Swatch({ colour }: { colour: string }) {
  return <span className="swatch" style={{ '--swatch': colour } as CSSProperties} />;
}

interface LayerRowProps {
  /** Without it, the row has no visibility toggle. */
  readonly layerId?: MapLayerId;
  readonly name: string;
  readonly symbol: ReactNode;
  readonly count?: number;
  onRemove?(): void;
}

export function LayerRow({ layerId, name, symbol, count, onRemove }: LayerRowProps) {
  const isHidden = useDisplaySlice(({ hiddenLayerIds }) => layerId && hiddenLayerIds.has(layerId));
  return (
    <div className={isHidden ? 'layer-row quiet' : 'layer-row'}>
      {symbol}
      <span className="layer-name" title={name}>
        {name}
      </span>
      {count !== undefined && <span className="quiet figures">{formatNumber(count)}</span>}
      {onRemove && <CloseButton size="sm" aria-label={t`Remove ${name}`} onClick={onRemove} />}
      {layerId && (
        <ActionIcon
          variant="subtle"
          color="gray"
          aria-label={t`Show ${name}`}
          aria-pressed={!isHidden}
          onClick={() => toggleLayer(layerId)}
        >
          {isHidden ? <EyeOff size={16} /> : <Eye size={16} />}
        </ActionIcon>
      )}
    </div>
  );
}
