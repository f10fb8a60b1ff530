import { Text } from '@mantine/core';
import { Fragment } from 'react';
import { computeSum } from '../../geometry/numbers.ts';
import { SQUARE_METRES_PER_MU } from '../../survey/features.ts';
import { type BuildingAreas, computeBuildingAreas, sumBuildingAreas } from '../../survey/footprint.ts';
import { getMemberBuildings } from '../../survey/homesteads.ts';
import type { Shape } from '../../survey/shape.ts';
import type { Survey } from '../../survey/survey.ts';
import { formatCount, formatNumber, t } from '../language/translate.ts';
import { useSurvey } from '../state/use-survey.ts';

/** Computing the footprints of more selected shapes would delay each edit. */
const MAX_TOTALLED_SHAPES = 200;

function computeTotals(
  survey: Survey,
  shapes: readonly Shape[],
): Partial<BuildingAreas> & { area: number; buildingCount?: number } {
  const area = computeSum(shapes.map((shape) => survey.getArea(shape)));
  if (shapes.length > MAX_TOTALLED_SHAPES) return { area };
  const buildings = shapes.flatMap((shape) =>
    shape.layer === 'buildings' ? shape : getMemberBuildings(survey, shape),
  );
  const areas = sumBuildingAreas(buildings.map((building) => computeBuildingAreas(survey, building)));
  return { area, buildingCount: buildings.length, ...areas };
}

export function Measurements({ shapes }: { shapes: readonly Shape[] }) {
  const { area, roof, footprint, floor, buildingCount } = useSurvey((survey) => computeTotals(survey, shapes));
  const [{ layer, status, confidence }] = shapes;
  const rows = {
    [t`Area`]: `${formatNumber(area, 1)} m² · ${t`${formatNumber(area / SQUARE_METRES_PER_MU, 3)} mu`}`,
    [t`Footprint`]: footprint !== undefined && footprint !== roof && `${formatNumber(footprint, 2)} m²`,
    [t`Floor area`]: floor !== undefined && `${formatNumber(floor, 2)} m²`,
    [t`Confidence`]:
      shapes.length === 1 && status === 'suggested' && confidence !== null && `${Math.round(confidence * 100)}%`,
  };
  return (
    <>
      <dl className="measurements">
        {Object.entries(rows)
          .filter(([, text]) => text)
          .map(([label, text]) => (
            <Fragment key={label}>
              <dt>{label}</dt>
              <dd>{text}</dd>
            </Fragment>
          ))}
      </dl>
      {layer === 'homesteads' && buildingCount !== undefined && (
        <Text size="sm">{t`${formatCount(buildingCount, 'buildings')} inside, with ${formatNumber(roof ?? 0, 1)} m² of roof`}</Text>
      )}
      {layer === 'homesteads' && shapes.length === 1 && (
        <Text size="xs" className="quiet">{t`Ctrl+click a roof to move it to this homestead.`}</Text>
      )}
    </>
  );
}
