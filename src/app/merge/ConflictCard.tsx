import { Text, UnstyledButton } from '@mantine/core';
import { type CSSProperties, type MouseEvent, useMemo } from 'react';
import type { Polygon } from '../../geometry/polygon.ts';
import { listConflicts } from '../../survey/merge/conflicts.ts';
import { resolveConflict } from '../../survey/merge/resolve.ts';
import type { Shape } from '../../survey/shape.ts';
import { commitEdit } from '../edit/commit-edit.ts';
import { useMapView } from '../map/map-view-context.ts';
import { useOutlineOverlay } from '../map/use-outline-overlay.ts';
import { formatConflictTitle, listSides } from './sides.ts';

/** Every side of one shape's conflicts, each as a button. The sides of an outline are drawn on the map. */
export function ConflictCard({ shape }: { shape: Shape }) {
  const { workspace } = useMapView();
  const { survey } = workspace;
  const { rows, outlines } = useMemo(() => {
    const rows = listConflicts(shape, survey.settings).map((conflict) => ({
      key: conflict.key,
      sides: listSides(survey, conflict),
    }));
    const sides = rows.find(({ key }) => key === 'polygon')?.sides ?? [{ value: shape.polygon, colour: '#fff' }];
    const outlines = sides.map(({ value, colour }, i) => ({
      polygon: value as Polygon,
      colour,
      lineWidth: 3,
      isDashed: i > 0,
    }));
    return { rows, outlines };
  }, [survey, shape]);
  useOutlineOverlay(outlines);

  const chooseSide = (event: MouseEvent, key: string, value: unknown) => {
    // The second click of a double click would land on the next conflict.
    if (event.detail > 1) return;
    commitEdit(workspace, resolveConflict(survey, shape, key, value));
  };
  return rows.map(({ key, sides }) => (
    <fieldset key={key} className="conflict">
      <legend>{formatConflictTitle(survey, key)}</legend>
      {sides.map(({ value, text, origin, colour }) => (
        <UnstyledButton
          key={origin + text + colour}
          className="conflict-side"
          onClick={(event) => chooseSide(event, key, value)}
        >
          {key === 'polygon' && <span className="swatch" style={{ '--swatch': colour } as CSSProperties} />}
          <Text span size="sm" fw={600} className="wrapping">
            {text}
          </Text>
          <Text span size="xs" className="quiet" ml="auto" truncate>
            {origin}
          </Text>
        </UnstyledButton>
      ))}
    </fieldset>
  ));
}
