import RBush from 'rbush';
import { type Bounds, getBounds, getEdges, type Point, type Polygon, type Ring } from '../../geometry/polygon.ts';
import { areSeparated } from '../ring-relations.ts';

/** A candidate position of a label's centre, in millimetres on the page, with y down. */
export interface LabelPosition {
  readonly centre: Point;
  /** Clockwise, in radians. */
  readonly angle?: number;
  /** The labelled point, if the label is too far from it to be read without a leader line. */
  readonly leaderTo?: Point;
}

export interface LabelRequest {
  readonly lines: readonly string[];
  readonly fontSize: number;
  readonly className?: string;
  /** In order of preference. */
  readonly positions: Iterable<LabelPosition>;
}

export type Label = Omit<LabelRequest, 'positions'> & LabelPosition;

export const LINE_HEIGHT = 1.25;
const PADDING_MM = 0.2;

/** An upper estimate in em for common sans-serif fonts, since the printing browser chooses the font. */
function estimateCharacterWidth(character: string): number {
  if (/[ .,:;'’|ijl]/.test(character)) return 0.36;
  if (/[\da-kn-vx-zJ]/.test(character)) return 0.64;
  return /[A-LN-VX-Z]/.test(character) ? 0.79 : 1;
}

export const estimateTextWidth = (text: string, fontSize: number) =>
  [...text].reduce((width, character) => width + estimateCharacterWidth(character) * fontSize, 0);

function getLabelOutline({ lines, fontSize, centre: [x, y], angle = 0 }: Label): Ring {
  const halfWidth = Math.max(...lines.map((line) => estimateTextWidth(line, fontSize))) / 2 + PADDING_MM;
  const halfHeight = (lines.length * fontSize * LINE_HEIGHT) / 2 + PADDING_MM;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map(([u, v]) => [x + u * halfWidth * cos - v * halfHeight * sin, y + u * halfWidth * sin + v * halfHeight * cos]);
}

/** Greedy placement: a label takes its first position that lies in the frame and touches no label or obstacle. */
export function createLabelLayout(frame: Bounds) {
  const occupied = new RBush<Bounds & { outline: Ring }>();
  const labels: Label[] = [];
  const addObstacle = (outline: Ring) => void occupied.insert({ ...getBounds(outline), outline });
  const isFree = (outline: Ring) => {
    const bounds = getBounds(outline);
    const isInFrame =
      bounds.minX >= frame.minX && bounds.maxX <= frame.maxX && bounds.minY >= frame.minY && bounds.maxY <= frame.maxY;
    return isInFrame && occupied.search(bounds).every((other) => areSeparated(outline, other.outline));
  };
  return {
    labels,
    addObstacle,
    avoidEdges: (polygon: Polygon) => getEdges(polygon).forEach(addObstacle),
    /** Returns false, and leaves the label out, if no position is free. */
    addLabel({ positions, ...request }: LabelRequest): boolean {
      for (const position of positions) {
        const label = { ...request, ...position };
        const outline = getLabelOutline(label);
        if (!isFree(outline)) continue;
        addObstacle(outline);
        labels.push(label);
        return true;
      }
      return false;
    },
  };
}

export type LabelLayout = ReturnType<typeof createLabelLayout>;

/** Positions on circles around `anchor`, nearest first, and on each circle nearest to `direction` first. */
export function* listPositionsAround(anchor: Point, radii: readonly number[], direction = 0): Generator<Point> {
  for (const radius of radii) {
    for (let step = 0; step < (radius === 0 ? 1 : 12); step++) {
      const angle = direction + (Math.ceil(step / 2) * (step % 2 ? 1 : -1) * Math.PI) / 6;
      yield [anchor[0] + radius * Math.cos(angle), anchor[1] + radius * Math.sin(angle)];
    }
  }
}
