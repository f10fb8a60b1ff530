import { getCoveredArea } from '../geometry/overlay.ts';
import { containsPoint, type Point, type Polygon } from '../geometry/polygon.ts';
import { MIN_OVERLAP_M2 } from './overlap-rule.ts';
import { isTombstone, type LayerName, type Shape } from './shape.ts';
import type { Survey } from './survey.ts';

// Spatial queries. Arguments and results are in ground metres.

export interface Overlap {
  readonly shape: Shape;
  /** The shape's polygon in ground metres. */
  readonly ground: Polygon;
  readonly overlapArea: number;
}

export function findShapeAt(survey: Survey, layer: LayerName, point: Point): Shape | undefined {
  return survey
    .findNear(layer, [[[point]]])
    .findLast((shape) => survey.isShown(shape) && containsPoint(survey.toGround(shape.polygon), point));
}

/** The shapes that overlap `polygons`, hidden suggestions included, by descending overlap area. */
export function findOverlappingShapes(
  survey: Survey,
  layer: LayerName,
  polygons: readonly Polygon[],
  minOverlapArea = MIN_OVERLAP_M2,
): Overlap[] {
  return survey
    .findNear(layer, polygons)
    .filter((shape) => !isTombstone(shape))
    .map((shape) => {
      const ground = survey.toGround(shape.polygon);
      return { shape, ground, overlapArea: getCoveredArea(ground, polygons) };
    })
    .filter(({ overlapArea }) => overlapArea > minOverlapArea)
    .sort((a, b) => b.overlapArea - a.overlapArea);
}

export const findShownOverlaps = (...query: Parameters<typeof findOverlappingShapes>) =>
  findOverlappingShapes(...query).filter(({ shape }) => query[0].isShown(shape));

/** `shapes` and the other shown parts of their multipart features. */
export function listParts(survey: Survey, shapes: readonly Shape[]): Shape[] {
  const parts = shapes.flatMap(({ layer, group }) => (group === undefined ? [] : survey.findReferrers(layer, group)));
  return [...new Set([...shapes, ...parts.filter(survey.isShown)])];
}
