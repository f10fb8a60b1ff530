import { getTotalArea, intersect, subtract } from '../../src/geometry/overlay.ts';
import { getUnionBounds, mapPoints } from '../../src/geometry/polygon.ts';

export const ERROR_KINDS = ['missing', 'false', 'shifted'];

const MIN_AREA_M2 = 20;
const SHIFT_METRES = 2.5;
const MAX_ATTEMPTS = 50;

/**
 * One error on a random building of at least 20 m² that lies inside the tile: it is deleted, copied onto free ground, or
 * moved by 2.5 m. Returns undefined if the tile has no such building.
 */
export function plantError(kind, annotation, { width, height, metresPerPixel }, random) {
  const { objects, voidPolygons } = annotation;
  const isInside = (polygons) => {
    const { minX, minY, maxX, maxY } = getUnionBounds(polygons);
    return minX > 0 && minY > 0 && maxX < width && maxY < height;
  };
  const eligible = objects.filter(
    ({ polygons }) => isInside(polygons) && getTotalArea(polygons) * metresPerPixel ** 2 >= MIN_AREA_M2,
  );
  if (eligible.length === 0) return undefined;
  const target = eligible[Math.floor(random() * eligible.length)];
  const others = objects.filter((object) => object !== target);
  if (kind === 'missing') return { ...annotation, objects: others };

  const move = (dx, dy) =>
    target.polygons.map((polygon) => mapPoints(polygon, ([x, y]) => [x + Math.round(dx), y + Math.round(dy)]));
  if (kind === 'shifted') {
    const [angle, distance] = [2 * Math.PI * random(), SHIFT_METRES / metresPerPixel];
    const moved = move(distance * Math.cos(angle), distance * Math.sin(angle));
    return { ...annotation, objects: [...others, { ...target, polygons: subtract(moved, voidPolygons) }] };
  }
  const occupied = [...objects.flatMap(({ polygons }) => polygons), ...voidPolygons];
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const polygons = move((2 * random() - 1) * width, (2 * random() - 1) * height);
    if (isInside(polygons) && intersect(polygons, occupied).length === 0)
      return { ...annotation, objects: [...objects, { label: target.label, polygons }] };
  }
  return undefined;
}
