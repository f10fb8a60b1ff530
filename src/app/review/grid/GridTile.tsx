import { Check, Pencil, Plus, Trash2 } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { isTombstone, type Shape } from '../../../survey/shape.ts';
import { formatNumber, t } from '../../language/translate.ts';
import { runAndReportErrors } from '../../notices/notify.ts';
import { useSurvey } from '../../state/use-survey.ts';
import { formatShapeTitle } from '../../ui/shape-title.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { markDisplayed, toggleMark, useGridSlice } from './grid-slice.ts';
import { paintThumbnail } from './thumbnail.ts';

const STATES = {
  correct: { Icon: Pencil, label: t`To correct` },
  delete: { Icon: Trash2, label: t`Not a building` },
  add: { Icon: Plus, label: t`A building` },
  accepted: { Icon: Check, label: t`Accepted` },
};

interface GridTileProps {
  readonly workspace: Workspace;
  readonly shape: Shape;
  /** Whether the shape is a hidden suggestion, which a click adds. */
  readonly isMissed: boolean;
}

export function GridTile({ workspace, shape, isMissed }: GridTileProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const mark = useGridSlice(({ marksById }) => marksById.get(shape.id));
  const decision = useSurvey((survey) => {
    const current = survey.get(shape.layer, shape.id);
    if (!current || isTombstone(current)) return 'delete';
    return current.status === 'accepted' ? 'accepted' : undefined;
  });
  useEffect(() => {
    void runAndReportErrors(async () => {
      if (canvas.current) await paintThumbnail(canvas.current, workspace, shape);
      if (canvas.current) markDisplayed(shape.id);
    });
  }, [workspace, shape]);

  const title = formatShapeTitle(shape);
  const clickMark = isMissed ? 'add' : 'correct';
  const state = decision ?? mark;
  const badge = state && STATES[state];
  return (
    <div className="review-tile" data-state={state}>
      <button
        type="button"
        className="tile-image"
        aria-label={title}
        aria-pressed={mark === clickMark}
        disabled={decision !== undefined}
        onClick={() => toggleMark(shape.id, clickMark)}
      >
        <canvas ref={canvas} />
      </button>
      <span className="tile-caption">
        {shape.number} · {formatNumber(workspace.survey.getArea(shape))} m²
      </span>
      {badge && (
        <span className="tile-badge">
          <badge.Icon size={14} /> {badge.label}
        </span>
      )}
      {!isMissed && !decision && (
        <button
          type="button"
          className="tile-delete"
          aria-label={t`${title} is not a building`}
          title={t`Not a building`}
          aria-pressed={mark === 'delete'}
          onClick={() => toggleMark(shape.id, 'delete')}
        >
          <Trash2 size={16} />
        </button>
      )}
    </div>
  );
}
