import { closeGaps } from '../../geometry/closing.ts';
import { computeSum } from '../../geometry/numbers.ts';
import { getTotalArea, intersect, offsetPolygons, subtract } from '../../geometry/overlay.ts';
import { expandBounds, getArea, getBounds, getDistance, getEdges, type Polygon } from '../../geometry/polygon.ts';
import { indexShapes } from '../../geometry/polygon-index.ts';
import { createMessage } from '../../i18n/catalog.ts';
import { isSliver } from '../../survey/overlap-rule.ts';
import { areSeparated, hasFacingEdges, liesWithin } from '../ring-relations.ts';
import { type CheckedShape, createIssue, type Issue } from './issue.ts';

/** An overlap or gap narrower than this is coordinate rounding. All widths are in metres. */
const MIN_WIDTH = 0.01;
/** A wider strip between two homesteads can be a drain or a path. */
const MAX_GAP_WIDTH = 0.3;
/** A roof may cross its homestead's boundary by this much. */
const ROOF_TOLERANCE = 0.1;

/** 2 · area / perimeter is a lower bound of the largest inscribed circle's diameter, which spares most offsets. */
function isWiderThan(polygon: Polygon, width: number): boolean {
  const perimeter = computeSum(getEdges(polygon).map((edge) => getDistance(...edge)));
  return (2 * getArea(polygon)) / perimeter > width || offsetPolygons([polygon], -width / 2).length > 0;
}

/** Each pair of shapes that may be within `distance` of each other, once. */
function* listClosePairs(shapes: readonly CheckedShape[], distance: number) {
  const findShapes = indexShapes(shapes);
  for (const first of shapes) {
    for (const second of findShapes(expandBounds(getBounds(first.polygon[0]), Math.max(0, distance)))) {
      if (first.id < second.id && !areSeparated(first.polygon[0], second.polygon[0], -distance)) yield [first, second];
    }
  }
}

export function* findOverlaps(shapes: readonly CheckedShape[]): Generator<Issue> {
  for (const [first, second] of listClosePairs(shapes, -MIN_WIDTH)) {
    const pieces = intersect([first.polygon], [second.polygon]).filter((piece) => isWiderThan(piece, MIN_WIDTH));
    if (pieces.length === 0) continue;
    const parameters = { layer: first.layer, first: first.number, second: second.number, area: getTotalArea(pieces) };
    yield createIssue('overlap', [first, second], createMessage('check.overlap', parameters), { location: pieces[0] });
  }
}

/** A gap is ground that the morphological closing of two homesteads covers, and that no homestead does. */
export function* findGaps(homesteads: readonly CheckedShape[]): Generator<Issue> {
  const findHomesteads = indexShapes(homesteads);
  for (const [first, second] of listClosePairs(homesteads, MAX_GAP_WIDTH)) {
    if (!hasFacingEdges(first.polygon, second.polygon, MIN_WIDTH, MAX_GAP_WIDTH)) continue;
    const pair = [first.polygon, second.polygon];
    const borders = (piece: Polygon, polygon: Polygon) =>
      intersect(offsetPolygons([piece], MIN_WIDTH), [polygon]).length > 0;
    const pieces = subtract(closeGaps(pair, MAX_GAP_WIDTH), pair)
      .filter((piece) => getArea(piece) > 5 * MIN_WIDTH && pair.every((polygon) => borders(piece, polygon)))
      .flatMap((piece) =>
        subtract(
          [piece],
          findHomesteads(getBounds(piece[0])).map(({ polygon }) => polygon),
        ),
      )
      .filter((piece) => isWiderThan(piece, MIN_WIDTH));
    if (pieces.length === 0) continue;
    const parameters = { first: first.number, second: second.number, area: getTotalArea(pieces) };
    yield createIssue('gap', [first, second], createMessage('check.gap', parameters), { location: pieces[0] });
  }
}

export function* findSlivers(shapes: readonly CheckedShape[]): Generator<Issue> {
  for (const shape of shapes.filter(({ polygon }) => isSliver(polygon))) {
    const parameters = { layer: shape.layer, number: shape.number };
    yield createIssue('sliver', [shape], createMessage('check.sliver', parameters));
  }
}

/** Buildings that a homestead's boundary crosses, and those outside every homestead. */
export function* findMembershipIssues(
  buildings: readonly CheckedShape[],
  homesteads: readonly CheckedShape[],
): Generator<Issue> {
  const findHomesteads = indexShapes(homesteads);
  for (const building of buildings) {
    const [roof] = building.polygon;
    const candidates = findHomesteads(getBounds(roof)).filter(
      ({ polygon }) => !areSeparated(roof, polygon[0], ROOF_TOLERANCE),
    );
    if (candidates.some(({ polygon }) => polygon.length === 1 && liesWithin(roof, polygon[0], MIN_WIDTH))) continue;
    const [homestead] = candidates
      .map((shape) => ({
        shape,
        area: getTotalArea(
          intersect([building.polygon], [shape.polygon]).filter((piece) => isWiderThan(piece, ROOF_TOLERANCE)),
        ),
      }))
      .filter(({ area }) => area > 0)
      .sort((a, b) => b.area - a.area)
      .map(({ shape }) => shape);
    if (!homestead) {
      if (!building.isAssigned)
        yield createIssue('noHomestead', [building], createMessage('check.noHomestead', { number: building.number }));
      continue;
    }
    const outside = subtract([building.polygon], [homestead.polygon]).filter((piece) =>
      isWiderThan(piece, ROOF_TOLERANCE),
    );
    if (outside.length === 0) continue;
    const parameters = { building: building.number, homestead: homestead.number, area: getTotalArea(outside) };
    yield createIssue(
      'boundaryThroughRoof',
      [building, homestead],
      createMessage('check.boundaryThroughRoof', parameters),
    );
  }
}
