import { getBounds, getDistance, orientRings, type Point, type Polygon, type Ring } from '../geometry/polygon.ts';

export interface Corner {
  /** J1, J2… Unique in one set of parcels, and the same in every parcel that shares the corner. */
  readonly name: string;
  readonly position: Point;
  /** The length of the side from this corner to the next. */
  readonly sideLength: number;
}

/** Vertices closer than this are one corner, in metres. It covers the rounding of exported coordinates. */
const SHARED_CORNER_TOLERANCE = 0.005;

/** Starts at the vertex nearest the north-west corner of the ring's bounds; of two as near, at the northern one. */
function startAtNorthWest(ring: Ring): Ring {
  const { minX, maxY } = getBounds(ring);
  const getCost = (point: Point) => getDistance(point, [minX, maxY]) + (maxY - point[1]) * 1e-3;
  const start = ring.reduce((best, point, index) => (getCost(point) < getCost(ring[best]) ? index : best), 0);
  return [...ring.slice(start), ...ring.slice(0, start)];
}

/** Returns a function that gives each distinct position the next corner name, and a repeated one its first. */
function createCornerRegistry() {
  const cells = new Map<string, Omit<Corner, 'sideLength'>[]>();
  let cornerCount = 0;
  return (position: Point) => {
    const [column, row] = position.map((value) => Math.round(value / SHARED_CORNER_TOLERANCE));
    const existing = [-1, 0, 1]
      .flatMap((dx) => [-1, 0, 1].flatMap((dy) => cells.get(`${column + dx} ${row + dy}`) ?? []))
      .find((corner) => getDistance(corner.position, position) <= SHARED_CORNER_TOLERANCE);
    if (existing) return existing;
    const corner = { name: `J${++cornerCount}`, position };
    cells.getOrInsert(`${column} ${row}`, []).push(corner);
    return corner;
  };
}

/**
 * The corners of each ring of each parcel, in metres with north up. Outer rings run clockwise and holes anticlockwise,
 * so a parcel always lies to the right of its sides.
 */
export function numberCorners(parcels: readonly Polygon[]): Corner[][][] {
  const registerCorner = createCornerRegistry();
  return parcels.map((polygon) =>
    orientRings(polygon).map((ring) => {
      const corners = startAtNorthWest(ring.toReversed())
        .map(registerCorner)
        .filter((corner, index, all) => index === 0 || (corner !== all[index - 1] && corner !== all[0]));
      return corners.map((corner, index) => ({
        ...corner,
        sideLength: getDistance(corner.position, corners[(index + 1) % corners.length].position),
      }));
    }),
  );
}
