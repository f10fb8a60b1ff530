import { getDistance } from '../../geometry/polygon.ts';
import type { Edit } from '../../survey/edit.ts';
import { MAX_EAVE_WIDTH_METRES, setEaveWidth } from '../../survey/edits/measurements.ts';
import { getWallBearing, listWalls, type Wall } from '../../survey/edits/wall-length.ts';
import { findEaveIndex, getEaveWidth } from '../../survey/footprint.ts';
import type { Shape } from '../../survey/shape.ts';
import { commitEdit } from '../edit/commit-edit.ts';
import { commitWallLength } from '../edit/tools/commit-outline.ts';
import { t } from '../language/translate.ts';
import { showInfo } from '../notices/notify.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { MetricInput } from './MetricInput.tsx';

const COMPASS_POINTS = [
  t`North`,
  t`North-east`,
  t`East`,
  t`South-east`,
  t`South`,
  t`South-west`,
  t`West`,
  t`North-west`,
];
const MAX_WALLS = 40;
const MAX_WALL_METRES = 1000;

/** Each wall's length and, for a building, its eave width. Walls are listed clockwise from the north. */
export function WallsEditor({ workspace, shape }: { workspace: Workspace; shape: Shape }) {
  const { survey, history } = workspace;
  const outlineContext = { survey, commit: (edit: Edit) => commitEdit(workspace, edit), showInfo };
  const hasEaves = shape.layer === 'buildings';
  if (shape.polygon.flat().length > MAX_WALLS)
    return <p className="quiet">{t`It has too many walls to list. Square or simplify it first.`}</p>;
  const walls = listWalls(survey, shape)
    .map((wall) => ({ wall, sector: Math.round(getWallBearing(survey, wall) / 45) % 8 }))
    .sort((a, b) => a.wall.ringIndex - b.wall.ringIndex || a.sector - b.sector || comparePositions(a.wall, b.wall));
  return (
    <>
      <table className="measurement-table">
        <thead>
          <tr>
            <th>{t`Side`}</th>
            <th>{t`Length, m`}</th>
            {hasEaves && <th>{t`Eave, m`}</th>}
          </tr>
        </thead>
        <tbody>
          {[...walls.entries()].map(([row, { wall, sector }]) => (
            <tr key={row}>
              <th scope="row">{COMPASS_POINTS[sector]}</th>
              <td>
                <MetricInput
                  aria-label={t`Length of wall ${row + 1}`}
                  value={getDistance(...wall.wallEdge).toFixed(2)}
                  max={MAX_WALL_METRES}
                  onCommit={(metres) => metres && commitWallLength(outlineContext, wall, metres)}
                />
              </td>
              {hasEaves && (
                <td>
                  <MetricInput
                    aria-label={t`Eave of wall ${row + 1}`}
                    value={String(shape.eaves?.[findEaveIndex(survey, shape, wall.roofEdge)]?.width ?? '')}
                    placeholder={String(getEaveWidth(survey, shape, wall.roofEdge))}
                    max={MAX_EAVE_WIDTH_METRES}
                    onCommit={(width) => history.commit(setEaveWidth(survey, shape, wall.roofEdge, width))}
                  />
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
      {hasEaves && (
        <MetricInput
          label={t`Default eave for the survey, m`}
          value={String(survey.settings.eaveWidth)}
          max={MAX_EAVE_WIDTH_METRES}
          onCommit={(eaveWidth = 0) => history.commit({ settings: { eaveWidth } })}
        />
      )}
    </>
  );
}

/** Orders walls that face one way by position, because an edit can change vertex indices. */
function comparePositions({ roofEdge: [a] }: Wall, { roofEdge: [b] }: Wall): number {
  return a[0] - a[1] - (b[0] - b[1]);
}
