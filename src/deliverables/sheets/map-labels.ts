import {
  containsPoint,
  getDistance,
  getInteriorPoint,
  interpolatePoint,
  type Point,
  type Polygon,
} from '../../geometry/polygon.ts';
import type { Corner } from '../../survey/corners.ts';
import { estimateTextWidth, type LabelLayout, type LabelRequest, listPositionsAround } from './label-layout.ts';
import { toPagePoint, type Viewport } from './viewport.ts';

const FONT_SIZE = 2.6;
export const CORNER_RADIUS_MM = 1;
const INTERIOR_RADII = [0, 2, 4, 6, 9, 12, 16, 20, 25];
const LEADER_RADII = [8, 11, 14, 17, 20, 24, 28];

const listLeaderPositions = (anchor: Point, direction = 0) =>
  listPositionsAround(anchor, LEADER_RADII, direction).map((centre) => ({ centre, leaderTo: anchor }));

/** Labels a polygon on the page from inside, or else with a leader line if `isRequired`. */
export function addAreaLabel(
  layout: LabelLayout,
  polygon: Polygon,
  label: Omit<LabelRequest, 'positions'>,
  isRequired = false,
): void {
  const anchor = getInteriorPoint(polygon);
  const positions = listPositionsAround(anchor, INTERIOR_RADII, Math.PI / 2)
    .filter((centre) => containsPoint(polygon, centre))
    .map((centre) => ({ centre }));
  if (layout.addLabel({ ...label, positions }) || !isRequired) return;
  layout.addLabel({ ...label, positions: listLeaderPositions(anchor) });
}

/** The unit normal of a side on the page that points away from its parcel. */
function getOutwardNormal(from: Point, to: Point): Point {
  const length = getDistance(from, to);
  return [(to[1] - from[1]) / length, (from[0] - to[0]) / length];
}

/** Puts each corner's name outside it, on the bisector of its sides if that is free. */
export function addCornerLabels(layout: LabelLayout, viewport: Viewport, ring: readonly Corner[]): void {
  const points = ring.map(({ position }) => toPagePoint(viewport, position));
  for (const [index, point] of points.entries()) {
    const incoming = getOutwardNormal(points.at(index - 1) ?? point, point);
    const outgoing = getOutwardNormal(point, points[(index + 1) % points.length]);
    const direction = Math.atan2(incoming[1] + outgoing[1], incoming[0] + outgoing[0]);
    const radius = CORNER_RADIUS_MM + 1 + estimateTextWidth(ring[index].name, FONT_SIZE) / 2;
    const nearby = listPositionsAround(point, [radius, radius + 1.5], direction).map((centre) => ({ centre }));
    const positions = [...nearby, ...listLeaderPositions(point, direction)];
    layout.addLabel({ lines: [ring[index].name], fontSize: FONT_SIZE, className: 'corner', positions });
  }
}

/** Puts each side's length along it, outside the parcel if that is free. */
export function addSideLabels(layout: LabelLayout, viewport: Viewport, ring: readonly Corner[]): void {
  for (const [index, { position, sideLength }] of ring.entries()) {
    const [from, to] = [position, ring[(index + 1) % ring.length].position].map((end) => toPagePoint(viewport, end));
    const [normalX, normalY] = getOutwardNormal(from, to);
    // Text reads from the left or, on a vertical side, from below.
    const angle = ((Math.atan2(to[1] - from[1], to[0] - from[0]) + 2.51 * Math.PI) % Math.PI) - 0.51 * Math.PI;
    const nearby = [2.3, -2.3].flatMap((offset) =>
      [0.5, 0.35, 0.65].map((fraction) => {
        const [x, y] = interpolatePoint(from, to, fraction);
        return { centre: [x + normalX * offset, y + normalY * offset] as const, angle };
      }),
    );
    const positions = [
      ...nearby,
      ...listLeaderPositions(interpolatePoint(from, to, 0.5), Math.atan2(normalY, normalX)),
    ];
    layout.addLabel({ lines: [sideLength.toFixed(2)], fontSize: FONT_SIZE, className: 'side', positions });
  }
}
