import { sampleRing, subtractPoints } from './lines.ts';
import { computeSum } from './numbers.ts';
import { getEdges, type Point, type Polygon, type Ring } from './polygon.ts';
import { simplifyRing } from './simplify.ts';
import { computeMainDirection, rotateRing, squareRing } from './square.ts';

// Lengths are in metres.

/** A wall further than this from both axes is treated as oblique. */
const MAX_SLOPE = Math.tan((22 * Math.PI) / 180);
/** Walls of two buildings that run this close are one wall. */
export const SHARED_WALL_GAP = 0.3;
const [CHAMFER_SIDE, MIN_STEP] = [3, 1];

/** An edge that runs along one axis. Its corners are shared with the edges before and after it. */
interface Wall {
  readonly owner: number;
  readonly axis: number;
  readonly corners: readonly number[][];
  line: Wall[];
}

/**
 * Gives buildings that touch one direction and right angles. Walls that they share stay shared, and so do those with
 * `neighbours`, of which nothing else moves. Returns the shapes, then the neighbours.
 */
export function squareTogether(shapes: readonly Polygon[], neighbours: readonly Polygon[]): Polygon[] {
  const straightened = shapes.map((polygon) => polygon.map(removeChamfers));
  const angle = computeMainDirection(straightened.flatMap(getEdges).map(([from, to]) => subtractPoints(to, from)));
  const rotated = [...straightened, ...neighbours].map((polygon) =>
    polygon.map((ring) => rotateRing(ring, -angle).map(([x, y]) => [x, y])),
  );
  const walls = rotated.flatMap((polygon, owner) => polygon.flatMap((ring) => listWalls(ring, owner)));
  const isSquared = ({ owner }: Wall) => owner < shapes.length;

  for (const wall of walls.filter(isSquared)) {
    for (const other of walls) {
      if (other.axis !== wall.axis || other.line === wall.line) continue;
      if (
        other.owner === wall.owner
          ? !other.corners.some((corner) => wall.corners.includes(corner))
          : !areCoincident(wall, other)
      )
        continue;
      wall.line.push(...other.line);
      for (const joined of other.line) joined.line = wall.line;
    }
  }
  for (const line of new Set(walls.filter(isSquared).map((wall) => wall.line))) {
    const position =
      computeSum(line.map((wall) => getWallPosition(wall) * getWallLength(wall))) / computeSum(line.map(getWallLength));
    for (const { axis, corners } of line) for (const corner of corners) corner[1 - axis] = position;
  }
  const moved = new Set(walls.filter(({ line }) => line.some(isSquared)).map(({ owner }) => owner));
  return [...shapes, ...neighbours].map((original, owner) =>
    moved.has(owner)
      ? rotated[owner].map((ring) =>
          rotateRing(
            simplifyRing(
              ring.map(([x, y]) => [x, y]),
              0.001,
            ),
            angle,
          ),
        )
      : original,
  );
}

/** A brush rounds every corner, which leaves short oblique edges where two walls should meet. */
function removeChamfers(ring: Ring): Ring {
  const steps = getEdges([ring]).map(([from, to]) => subtractPoints(to, from));
  const isChamfer = ([x, y]: Point) =>
    Math.hypot(x, y) < CHAMFER_SIDE && Math.min(Math.abs(x / y), Math.abs(y / x)) > MAX_SLOPE;
  const chamfers = rotateRing(steps, -computeMainDirection(steps)).filter(isChamfer);
  return (chamfers.length > 2 && squareRing(sampleRing(ring, 0.2), MIN_STEP)) || ring;
}

function listWalls(ring: number[][], owner: number): Wall[] {
  return ring.flatMap((from, i) => {
    const to = ring[(i + 1) % ring.length];
    const axis = [0, 1].find(
      (along) => Math.abs(to[1 - along] - from[1 - along]) < MAX_SLOPE * Math.abs(to[along] - from[along]),
    );
    if (axis === undefined) return [];
    const wall: Wall = { owner, axis, corners: [from, to], line: [] };
    wall.line.push(wall);
    return [wall];
  });
}

const getWallPosition = ({ axis, corners: [from, to] }: Wall) => (from[1 - axis] + to[1 - axis]) / 2;

const getWallLength = ({ axis, corners: [from, to] }: Wall) => Math.abs(to[axis] - from[axis]);

function areCoincident(wall: Wall, other: Wall): boolean {
  const { axis } = wall;
  const ends = [wall, other].map(({ corners }) => corners.map((corner) => corner[axis]));
  const [start, end] = [
    Math.max(...ends.map((pair) => Math.min(...pair))),
    Math.min(...ends.map((pair) => Math.max(...pair))),
  ];
  const getMidPosition = ({ corners: [from, to] }: Wall) =>
    from[1 - axis] + ((to[1 - axis] - from[1 - axis]) * ((start + end) / 2 - from[axis])) / (to[axis] - from[axis]);
  return end - start > SHARED_WALL_GAP && Math.abs(getMidPosition(wall) - getMidPosition(other)) <= SHARED_WALL_GAP;
}
