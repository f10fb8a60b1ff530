import { type Bounds, boundsIntersect, type Point } from '../../geometry/polygon.ts';

/** Estimated metrics of the overlay's 12 px bold font. */
const CHARACTER_WIDTH_PIXELS = 6.5;
const LINE_HEIGHT_PIXELS = 14;

interface ScreenLabel {
  /** The centre, in CSS pixels. */
  readonly position: Point;
  readonly text: string;
}

/** Moves each label down until it overlaps no earlier label. */
export function separateLabels(labels: readonly ScreenLabel[]): ScreenLabel[] {
  const occupiedBounds: Bounds[] = [];
  return labels.map(({ position: [x, initialY], text }) => {
    const halfWidth = (text.length * CHARACTER_WIDTH_PIXELS) / 2;
    const getBoundsAt = (y: number) => ({
      minX: x - halfWidth,
      maxX: x + halfWidth,
      minY: y,
      maxY: y + LINE_HEIGHT_PIXELS - 1,
    });
    let y = initialY;
    const findOverlap = () => occupiedBounds.find((bounds) => boundsIntersect(bounds, getBoundsAt(y)));
    for (let overlap = findOverlap(); overlap; overlap = findOverlap()) y = overlap.minY + LINE_HEIGHT_PIXELS;
    occupiedBounds.push(getBoundsAt(y));
    return { position: [x, y], text };
  });
}
