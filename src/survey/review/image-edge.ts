import { getDistanceToSegment } from '../../geometry/lines.ts';
import { expandBounds, getBounds, getEdges, type Polygon } from '../../geometry/polygon.ts';
import { createSpatialIndex } from '../../geometry/polygon-index.ts';
import type { Shape } from '../shape.ts';
import type { Survey } from '../survey.ts';

/**
 * Creates a test for whether the boundary of `coverage` (the image's valid pixels, in its CRS) cuts a shape. A cut leaves
 * two corners within `toleranceMetres` of the boundary, whereas a roof that only touches it has one.
 */
export function createEdgeTest(survey: Survey, coverage: readonly Polygon[], toleranceMetres: number) {
  const boundary = coverage.flatMap((polygon) => getEdges(survey.toGround(polygon)));
  const searchBoundary = createSpatialIndex(boundary, (edge) => expandBounds(getBounds(edge), toleranceMetres));
  return (shape: Shape): boolean => {
    const [ring] = survey.toGround(shape.polygon);
    const edges = searchBoundary(getBounds(ring));
    return (
      ring.filter((corner) => edges.some((edge) => getDistanceToSegment(corner, ...edge) <= toleranceMetres)).length >=
      2
    );
  };
}
