import { setFloor } from '../../survey/edits/measurements.ts';
import { computeBuildingAreas, getFloors } from '../../survey/footprint.ts';
import type { Shape } from '../../survey/shape.ts';
import { t } from '../language/translate.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { MetricInput } from './MetricInput.tsx';

const MAX_FLOOR_M2 = 100_000;

/** Each storey's area, which defaults to the footprint, and its half-counted area. */
export function FloorsEditor({ workspace: { survey, history }, building }: { workspace: Workspace; building: Shape }) {
  const floors = getFloors(survey, building);
  if (floors.length === 0) return <p className="quiet">{t`Enter the number of storeys first.`}</p>;
  const footprint = computeBuildingAreas(survey, building).footprint.toFixed(2);
  return (
    <table className="measurement-table">
      <thead>
        <tr>
          <th>{t`Storey`}</th>
          <th>{t`In full, m²`}</th>
          <th>{t`At half, m²`}</th>
        </tr>
      </thead>
      <tbody>
        {[...floors.entries()].map(([index, floor]) => (
          <tr key={index}>
            <th scope="row">{index + 1}</th>
            <td>
              <MetricInput
                aria-label={t`Area of storey ${index + 1}`}
                value={String(floor.area ?? '')}
                placeholder={footprint}
                max={MAX_FLOOR_M2}
                onCommit={(area) => history.commit(setFloor(survey, building, index, { area: area ?? null }))}
              />
            </td>
            <td>
              <MetricInput
                aria-label={t`Half-counted area of storey ${index + 1}`}
                value={String(floor.halfArea || '')}
                placeholder="0"
                max={MAX_FLOOR_M2}
                onCommit={(halfArea = 0) => history.commit(setFloor(survey, building, index, { halfArea }))}
              />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
