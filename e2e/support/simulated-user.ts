import { computeIou, offsetPolygons, repairPolygon, subtract } from '../../src/geometry/overlay.ts';
import { createRectangle, expandBounds, getBounds, getEdges, getInteriorPoint } from '../../src/geometry/polygon.ts';
import { simplifyRing } from '../../src/geometry/simplify.ts';

// A user who knows the true outlines. Polygons are in ground metres.

export const TARGET_IOU = 0.75;
const EROSION_STEP_METRES = 0.1;
const BOX_MARGIN_METRES = 0.3;

/** A missing outline scores 0. */
export const computeGroundIou = (a, b) => (a && b ? computeIou(a, b) : 0);

/** The point of `polygons` that is farthest from their boundary, and that distance. */
function findDeepestPoint(polygons) {
  let deepest = { depth: -1 };
  for (let depth = 0, eroded = polygons; eroded.length > 0; eroded = offsetPolygons(polygons, -depth)) {
    deepest = { position: getInteriorPoint(eroded[0]), depth };
    depth += EROSION_STEP_METRES;
  }
  return deepest;
}

/** The usual protocol of interactive segmentation: a click in the middle of the largest error. */
export function addCorrectiveClick(prompt, outline, label) {
  const missing = findDeepestPoint(outline ? subtract([label], [outline]) : [label]);
  const excess = findDeepestPoint(outline ? subtract([outline], [label]) : []);
  const isPositive = missing.depth >= excess.depth;
  return { ...prompt, clicks: [...prompt.clicks, { position: (isPositive ? missing : excess).position, isPositive }] };
}

export function createBoxPrompt(label) {
  const { minX, minY, maxX, maxY } = expandBounds(getBounds(label[0]), BOX_MARGIN_METRES);
  return { box: createRectangle(minX, minY, maxX - minX, maxY - minY), clicks: [] };
}

/** The bounding rectangle of `ring` along a segment. */
function fitRectangle(ring, [[x0, y0], [x1, y1]]) {
  const angle = Math.atan2(y1 - y0, x1 - x0);
  const rotate =
    (radians) =>
    ([x, y]) => [x * Math.cos(radians) - y * Math.sin(radians), x * Math.sin(radians) + y * Math.cos(radians)];
  const { minX, minY, maxX, maxY } = getBounds(ring.map(rotate(-angle)));
  return [createRectangle(minX, minY, maxX - minX, maxY - minY).map(rotate(angle))];
}

/** Three clicks if a rectangle is close enough, and otherwise one for each needed corner and one to finish. */
export function countDrawingActions(label) {
  const isCloseEnough = (polygon) => computeGroundIou(polygon, label) >= TARGET_IOU;
  if (getEdges(label).some((edge) => isCloseEnough(fitRectangle(label[0], edge)))) return 3;
  const rings = [2, 1, 0.5, 0.25].map((tolerance) => simplifyRing(label[0], tolerance));
  return (rings.find((ring) => ring.length > 2 && isCloseEnough(repairPolygon([ring])[0])) ?? label[0]).length + 1;
}
