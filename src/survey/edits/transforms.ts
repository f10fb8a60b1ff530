import { addPoints, subtractPoints } from '../../geometry/lines.ts';
import { subtract } from '../../geometry/overlay.ts';
import { getUnionBounds, mapPoints, type Point } from '../../geometry/polygon.ts';
import { transformEaves } from '../content.ts';
import type { Edit } from '../edit.ts';
import { isSliver } from '../overlap-rule.ts';
import { findShownOverlaps } from '../queries.ts';
import type { Shape } from '../shape.ts';
import type { Survey } from '../survey.ts';
import { createGeometryEdit, createShape } from './geometry-edit.ts';
import { applyChanges } from './reshaping.ts';

// Rigid transforms, in ground metres.

type PointTransform = (point: Point) => Point;

/** The centre of the shapes' bounding box. */
export function getCentre(survey: Survey, shapes: readonly Shape[]): Point {
  const { minX, minY, maxX, maxY } = getUnionBounds(shapes.map(({ polygon }) => survey.toGround(polygon)));
  return [(minX + maxX) / 2, (minY + maxY) / 2];
}

/** Moves or rotates shapes together with their eaves. */
export function moveShapes(survey: Survey, shapes: readonly Shape[], transform: PointTransform): Edit {
  return applyChanges(
    survey,
    shapes.map((shape) => ({
      target: { ...shape, ...getTransformedEaves(survey, shape, transform) },
      pieces: [mapPoints(survey.toGround(shape.polygon), transform)],
    })),
  );
}

/** Adds copies of one layer's shapes, centred on `centre`. Shown shapes are never changed: they clip the copies. */
export function pasteShapes(survey: Survey, shapes: readonly Shape[], centre: Point): Edit {
  const offset = subtractPoints(centre, getCentre(survey, shapes));
  const translate = (point: Point) => addPoints(point, offset);
  const changes = shapes.flatMap((shape) => {
    const outline = mapPoints(survey.toGround(shape.polygon), translate);
    const obstacles = findShownOverlaps(survey, shape.layer, [outline]).map(({ ground }) => ground);
    const [piece] = subtract([outline], obstacles);
    if (!piece || isSliver(piece)) return [];
    const target: Shape = {
      ...createShape(survey, shape, survey.toCrs(piece)),
      attributes: shape.attributes,
      ...(shape.floors && { floors: shape.floors }),
      ...getTransformedEaves(survey, shape, translate),
    };
    return [{ target, pieces: [piece] }];
  });
  return createGeometryEdit(survey, changes);
}

function getTransformedEaves(survey: Survey, { eaves }: Shape, transform: PointTransform): Pick<Shape, 'eaves'> {
  const transformInCrs = (point: Point) => survey.toCrs(mapPoints(survey.toGround([[point]]), transform))[0][0];
  return eaves ? { eaves: transformEaves(eaves, transformInCrs) } : {};
}
