import { getDistanceToSegment } from '../../geometry/lines.ts';
import {
  expandBounds,
  getBounds,
  getDistance,
  getEdges,
  interpolatePoint,
  type Polygon,
} from '../../geometry/polygon.ts';
import { indexPolygons } from '../../geometry/polygon-index.ts';
import type { Dataset, Example } from './examples.ts';

/** Less than one pixel of any mask that labels are traced from. */
const MAX_GAP_METRES = 0.04;
const MIN_WALL_METRES = 1;
const MIN_ATTACHED_FRACTION = 0.02;

/** Whether polygons, in metres, share walls. Labels that were traced from a class mask touch only by accident. */
export function hasPartyWalls(polygons: readonly Polygon[]): boolean {
  const search = indexPolygons(polygons);
  const attached = polygons.filter((polygon) => {
    const neighbours = search(expandBounds(getBounds(polygon[0]), MAX_GAP_METRES)).filter((other) => other !== polygon);
    const neighbourEdges = neighbours.flatMap(getEdges);
    return getEdges(polygon).some(([from, to]) => {
      if (getDistance(from, to) < MIN_WALL_METRES) return false;
      const midpoint = interpolatePoint(from, to, 0.5);
      return neighbourEdges.some((edge) => getDistanceToSegment(midpoint, ...edge) <= MAX_GAP_METRES);
    });
  });
  return attached.length > MIN_ATTACHED_FRACTION * polygons.length;
}

/**
 * Stops examples that join touching roofs from teaching "no edge" along party walls. If no example separates roofs, all
 * stay as they are, since the edge output would otherwise be untrained inside buildings.
 */
export function ignoreJoinedEdges(datasets: readonly Dataset[]): readonly Dataset[] {
  if (!datasets.flat().some(({ separatesRoofs }) => separatesRoofs)) return datasets;
  const markJoined = (example: Example): Example => ({
    ...example,
    rasterizeLabels: (grid) => ({ ...example.rasterizeLabels(grid), joinsRoofs: true }),
  });
  return datasets.map((dataset) => dataset.map((example) => (example.separatesRoofs ? example : markJoined(example))));
}
