import { fitWalls } from '../geometry/fit-walls.ts';
import { intersect, repairPolygon, subtract } from '../geometry/overlay.ts';
import {
  boundsIntersect,
  containsPoint,
  expandBounds,
  getArea,
  getBounds,
  getEdges,
  getSignedArea,
  interpolatePoint,
  type Polygon,
  type Ring,
  type Segment,
} from '../geometry/polygon.ts';
import { simplifyRing } from '../geometry/simplify.ts';
import { traceOutline } from '../geometry/trace.ts';
import type { InferenceSettings } from '../network/load-model.ts';
import { getOutputChannelCount } from '../network/tensors.ts';
import type { Run } from './regions.ts';
import { type Roof, splitIntoRoofs } from './roofs.ts';

export interface Outline {
  readonly polygon: Polygon;
  /** The mean roof probability. */
  readonly confidence: number;
  readonly className: string;
}

const MIN_BUILDING_M2 = 4;
const MIN_COURTYARD_M2 = 6;
/** The integral of squared distance along an outline, in m³, that one corner must save. */
const CORNER_COST = 1;
/** A wall this close to a neighbour's is their party wall. */
const SNAP_METRES = 0.4;
/** Removes the collinear vertices that clipping leaves on a shared wall. */
const COLLINEAR_TOLERANCE_PIXELS = 5e-4;

/** The buildings in a region, in the model's pixels and within `extent`. They do not overlap each other. */
export function outlineRegion(runs: readonly Run[], settings: InferenceSettings, extent: Polygon): Outline[] {
  const { metresPerPixel, classes } = settings;
  const minPixelCount = MIN_BUILDING_M2 / metresPerPixel ** 2;
  const roofs = splitIntoRoofs(runs, getOutputChannelCount(classes), metresPerPixel).filter(
    ({ pixelCount }) => pixelCount >= minPixelCount,
  );
  const outlines: Outline[] = [];
  for (const roof of roofs.sort((a, b) => b.pixelCount - a.pixelCount)) {
    const rings = traceRoof(roof).filter(
      (ring, i) => i === 0 || -getSignedArea(ring) * metresPerPixel ** 2 >= MIN_COURTYARD_M2,
    );
    const findNeighbours = (ring: Ring) => {
      const bounds = expandBounds(getBounds(ring), SNAP_METRES / metresPerPixel);
      return outlines.map(({ polygon }) => polygon).filter(([outer]) => boundsIntersect(bounds, getBounds(outer)));
    };
    const guides = findNeighbours(rings[0]).flatMap(getEdges);
    const fitted = rings.map((ring) => regularizeRing(ring, metresPerPixel, guides));
    const polygon = clipOutline(fitted, extent, findNeighbours(fitted[0]));
    if (!polygon || getArea(polygon) < minPixelCount) continue;
    const [confidence, , ...otherClassMeans] = roof.means;
    // The first class has no output of its own, and wins unless another class covers half of the roof.
    const votes = [confidence / 2, ...otherClassMeans];
    outlines.push({ polygon, confidence, className: classes[votes.indexOf(Math.max(...votes))] });
  }
  return outlines;
}

function traceRoof({ bounds: { x, y, width, height }, has }: Roof): Polygon {
  const rings = traceOutline(width, height, (column, row) => has(x + column, y + row));
  return rings.map((ring) => ring.map(([column, row]) => [x + column, y + row]));
}

/** Fits straight walls to a ring of pixel corners. A ring too small for four walls is fitted with cheaper corners. */
function regularizeRing(pixelRing: Ring, metresPerPixel: number, guides: readonly Segment[]): Ring {
  // The midpoints of pixel edges follow an oblique wall without its staircase, and preserve the area.
  const ring = pixelRing.map((point, i) => interpolatePoint(point, pixelRing[(i + 1) % pixelRing.length], 0.5));
  const cornerCost = CORNER_COST / metresPerPixel ** 3;
  for (const factor of [1, 0.3, 0.1, 0.01]) {
    const fitted = fitWalls(ring, {
      cornerCost: factor * cornerCost,
      guides,
      snapDistance: SNAP_METRES / metresPerPixel,
    });
    if (fitted) return fitted;
  }
  return simplifyRing(pixelRing, 0);
}

/** The largest valid part of a polygon that is inside `extent` and outside `neighbours`. */
function clipOutline(polygon: Polygon, extent: Polygon, neighbours: readonly Polygon[]): Polygon | undefined {
  let parts = repairPolygon(polygon);
  if (!polygon[0].every((point) => containsPoint(extent, point))) parts = intersect(parts, [extent]);
  if (neighbours.length === 0) return parts[0];
  const [remainder] = subtract(parts, neighbours);
  return remainder && repairPolygon(remainder.map((ring) => simplifyRing(ring, COLLINEAR_TOLERANCE_PIXELS)))[0];
}
