import { transformPoint } from '../../../geo/affine.ts';
import { expandBounds, getBounds, getEdges, type Point, type Segment } from '../../../geometry/polygon.ts';
import { snapPoint } from '../../../geometry/snap.ts';
import { LAYER_NAMES, type Shape } from '../../../survey/shape.ts';
import type { Survey } from '../../../survey/survey.ts';
import { searchReferences } from '../../map/references.ts';
import type { ToolPointerEvent } from './tool.ts';

/** The GNSS point, corner, wall or guide within the event's hit tolerance. Holding Alt disables snapping. */
export function snapToSurvey(
  survey: Survey,
  { position, hitToleranceMetres, isAlt }: ToolPointerEvent,
  guides: readonly Segment[] = [],
  excludedShapes: readonly Shape[] = [],
): Point | undefined {
  if (isAlt) return undefined;
  const searchBounds = expandBounds(getBounds([position]), 2 * hitToleranceMetres);
  const polygons = [
    ...LAYER_NAMES.flatMap((layer) => survey.searchShown(layer, searchBounds))
      .filter(({ shape }) => !excludedShapes.includes(shape))
      .map(({ shape }) => survey.toGround(shape.polygon)),
    ...searchReferences(survey, searchBounds),
  ];
  // A measured point takes precedence over any drawn corner.
  const gnssPoints = survey.settings.points.map(({ at }) => transformPoint(survey.crsToGround, at));
  return (
    snapPoint(position, hitToleranceMetres, { points: gnssPoints, segments: [], guides: [] }) ??
    snapPoint(position, hitToleranceMetres, { points: polygons.flat(2), segments: polygons.flatMap(getEdges), guides })
  );
}
