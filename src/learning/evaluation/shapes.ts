import { sampleRing } from '../../geometry/lines.ts';
import { clamp } from '../../geometry/numbers.ts';
import { expandBounds, getEdges, type Point, type Polygon, type Segment } from '../../geometry/polygon.ts';
import type { SpatialIndex } from '../../geometry/polygon-index.ts';
import { getBestIou, type MatchedShape, type Matching } from './matching.ts';

export const BOUNDARY_TOLERANCE_METRES = 0.5;
const MIN_MATCH_IOU = 0.5;
const SAMPLE_SPACING_METRES = 0.25;
/** Boundary distances are counted in 1 mm bins up to 20 m, so that memory does not grow with the building count. */
const DISTANCE_BIN_METRES = 0.001;
const DISTANCE_BIN_COUNT = 20_000;

const createSideTotals = () => ({ count: 0, area: 0, sampleCount: 0, closeSampleCount: 0 });

/** Accumulates object and boundary measures over images, for the shapes that `add`'s predicate selects. */
export function createShapeAccumulator() {
  const labelled = createSideTotals();
  const predicted = createSideTotals();
  const distanceCounts = new Float64Array(DISTANCE_BIN_COUNT);
  let matchCount = 0;
  let intersectionArea = 0;
  let hausdorffSum = 0;

  const addMatch = (label: Polygon, prediction: Polygon) => {
    let hausdorff = 0;
    for (const [from, to] of [
      [label, prediction],
      [prediction, label],
    ]) {
      const edges = getEdges(to);
      for (const point of sampleBoundary(from)) {
        const distance = getDistanceToEdges(point, edges);
        distanceCounts[Math.min(DISTANCE_BIN_COUNT - 1, Math.round(distance / DISTANCE_BIN_METRES))]++;
        hausdorff = Math.max(hausdorff, distance);
      }
    }
    matchCount++;
    hausdorffSum += hausdorff;
  };

  return {
    add(matching: Matching, isSelected: (shape: MatchedShape, isLabel: boolean) => boolean = () => true): void {
      const isSelectedLabel = (shape: MatchedShape) => isSelected(shape, true);
      const isSelectedPrediction = (shape: MatchedShape) => isSelected(shape, false);
      for (const label of matching.labelled.filter(isSelectedLabel)) {
        addShape(labelled, label, (bounds) => matching.searchPredicted(bounds).filter(isSelectedPrediction));
        for (const { other, area } of label.overlaps) if (isSelectedPrediction(other)) intersectionArea += area;
        if (getBestIou(label) > MIN_MATCH_IOU) addMatch(label.parts.flat(), label.overlaps[0].other.parts.flat());
      }
      for (const prediction of matching.predicted.filter(isSelectedPrediction)) {
        addShape(predicted, prediction, (bounds) => matching.searchLabelled(bounds).filter(isSelectedLabel));
      }
    },

    /** The keys are fields of `evaluate --json`. */
    getScores() {
      const [recall, precision] = [labelled, predicted].map((side) => side.closeSampleCount / side.sampleCount);
      return {
        labelled: labelled.count,
        found: predicted.count,
        matched: matchCount,
        f1: (2 * matchCount) / (labelled.count + predicted.count),
        iou: intersectionArea / (labelled.area + predicted.area - intersectionArea),
        boundaryF1: recall === 0 || precision === 0 ? 0 : (2 * recall * precision) / (recall + precision),
        hausdorffMetres: hausdorffSum / matchCount,
        outlineErrorMetres: findMedianBin(distanceCounts) * DISTANCE_BIN_METRES,
      };
    },
  };
}

function addShape(
  totals: ReturnType<typeof createSideTotals>,
  { parts, bounds, area }: MatchedShape,
  searchOthers: SpatialIndex<MatchedShape>,
): void {
  const neighbours = searchOthers(expandBounds(bounds, BOUNDARY_TOLERANCE_METRES));
  const edges = neighbours.flatMap((other) => other.parts.flatMap(getEdges));
  totals.count++;
  totals.area += area;
  for (const point of parts.flatMap(sampleBoundary)) {
    totals.sampleCount++;
    if (getDistanceToEdges(point, edges) <= BOUNDARY_TOLERANCE_METRES) totals.closeSampleCount++;
  }
}

const sampleBoundary = (polygon: Polygon) => polygon.flatMap((ring) => sampleRing(ring, SAMPLE_SPACING_METRES));

/** Allocates nothing, since it runs for every boundary sample. */
function getDistanceToEdges(point: Point, edges: readonly Segment[]): number {
  let minSquared = Infinity;
  for (const edge of edges) {
    const edgeX = edge[1][0] - edge[0][0];
    const edgeY = edge[1][1] - edge[0][1];
    const x = point[0] - edge[0][0];
    const y = point[1] - edge[0][1];
    const fraction = clamp((x * edgeX + y * edgeY) / (edgeX ** 2 + edgeY ** 2) || 0, 0, 1);
    minSquared = Math.min(minSquared, (x - fraction * edgeX) ** 2 + (y - fraction * edgeY) ** 2);
  }
  return Math.sqrt(minSquared);
}

function findMedianBin(counts: Float64Array): number {
  const total = counts.reduce((sum, count) => sum + count);
  let cumulative = 0;
  for (const [bin, count] of counts.entries()) {
    cumulative += count;
    if (cumulative > total / 2) return bin;
  }
  return NaN;
}
