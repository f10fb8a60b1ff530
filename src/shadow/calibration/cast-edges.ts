import { computeQuantile } from '../../geometry/numbers.ts';
import { getGreenness } from '../log-colour.ts';
import { type CalibrationSample, getMedianEstimate, type ShadowEstimate } from './sample.ts';

/** Edge widths in cells: one for sharp shadows, and one that spans a wide penumbra. */
const SPANS = [4, 8];
const MIN_DEPTH = 0.3;
/** Maximum luminance variation on both sides of an edge, as a fraction of the step across it. */
const MAX_SIDE_VARIATION = 0.2;
/** Any landscape has some edges that resemble faint shadows. Below this Σ depth² per cell, deep edges are preferred. */
const MIN_EDGE_ENERGY = 0.0006;
/** Below this, only deep edges count. It allows for lossy compression, which can halve the energy of a scene's shadows. */
const OVERCAST_EDGE_ENERGY = 0.0003;
const DEEP_EDGE_DEPTH = 0.65;
const SHALLOW_FRACTION = 0.25;
const MIN_EDGES = 12;
const MIN_EDGES_PER_CELL = 1e-4;

/** Estimates the shadow depth from pairs of cells across shadow edges. Returns undefined if there are too few. */
export function measureCastShadows(samples: readonly CalibrationSample[]): ShadowEstimate | undefined {
  const luminances = samples.flatMap(({ luminance, valid }) => [
    ...luminance.filter((_, i) => i % 7 === 0 && valid[i]),
  ]);
  const [cellCount, typicalLuminance] = [luminances.length * 7, computeQuantile(luminances, 0.7)];
  const candidates = samples.flatMap((sample) =>
    SPANS.flatMap((span) => findShadowEdges(sample, span, typicalLuminance)),
  );
  const energy = candidates.reduce((sum, [depth]) => sum + depth * depth, 0) / cellCount;
  const minCount = Math.max(MIN_EDGES, MIN_EDGES_PER_CELL * cellCount);
  const deepEdges = candidates.filter(([depth]) => depth > DEEP_EDGE_DEPTH);
  const prefersDeep = energy <= MIN_EDGE_ENERGY && deepEdges.length >= minCount;
  const edges = prefersDeep || energy <= OVERCAST_EDGE_ENERGY ? deepEdges : candidates;
  if (edges.length < minCount) return undefined;
  // Dark roofs and penumbras give shallower edges than full shadow, so the shallowest are discarded.
  return getMedianEstimate(edges.sort(([a], [b]) => a - b).slice(edges.length * SHALLOW_FRACTION));
}

function findShadowEdges(
  { width, height, luminance, red, blue, valid, scores }: CalibrationSample,
  span: number,
  typicalLuminance: number,
): ShadowEstimate[] {
  const edges: ShadowEstimate[] = [];
  const testEdge = (a: number, step: number) => {
    const b = a + span * step;
    const depth = Math.abs(luminance[b] - luminance[a]);
    if (depth < MIN_DEPTH || !valid[a] || !valid[b]) return;
    const outerOffset = (span / 2) * step;
    const isOneStep =
      Math.abs(luminance[a - outerOffset] - luminance[a]) + Math.abs(luminance[b + outerOffset] - luminance[b]) <
      MAX_SIDE_VARIATION * depth;
    const [dark, lit] = luminance[a] < luminance[b] ? [a, b] : [b, a];
    const [redLoss, blueLoss] = [red[lit] - red[dark], blue[lit] - blue[dark]];
    // Skylight attenuates red more than blue, which a change of surface rarely does.
    const isSkyLit =
      redLoss > -0.04 && redLoss < 0.3 && blueLoss < 0.03 && blueLoss > -0.4 && redLoss - blueLoss > 0.03;
    const isTree = getGreenness(red[dark], blue[dark]) - getGreenness(red[lit], blue[lit]) > 0.06;
    const isBrightRoof = luminance[dark] + depth / 2 > typicalLuminance - 0.05;
    if (isOneStep && isSkyLit && !isTree && !isBrightRoof)
      edges.push([depth, redLoss, blueLoss, (scores[a] + scores[b]) / 2]);
  };
  const stride = span / SPANS[0];
  for (let y = span / 2; y < height - 1.5 * span; y += stride) {
    for (let x = span / 2; x < width - 1.5 * span; x += stride) {
      testEdge(y * width + x, 1);
      testEdge(y * width + x, width);
    }
  }
  return edges;
}
