import { clamp } from '../../geometry/numbers.ts';
import {
  CELL_METRES,
  couldBeShaded,
  getShadowChromaError,
  type LogColour,
  type LogColourImage,
} from '../log-colour.ts';
import { removeSpuriousComponents } from './components.ts';
import { applyFastGlobalSmoother, computeWeightedLocalMean } from './filters.ts';

const SMOOTHING_STRENGTH = 50;
/** A step of this fraction of the shadow depth between two cells reduces their link weight to 1/e. */
const EDGE_SIGMA = 0.12;
const EDGE_VOTE = 0.7;
const HILL = { metres: 16, vote: 2 };
/** Width of the evidence range around 0 that maps to partial shade, which avoids hard edges in ambiguous ground. */
const TRANSITION_WIDTH = 0.3;

/**
 * Estimates each cell's shade, from 0 to 1. One colour can be a pale roof in shadow or earth in sun, so evidence is
 * smoothed across all edges except shadow edges. `detected` is the output of the detect kernel.
 */
export function estimateShade(
  colours: LogColourImage,
  detected: Float32Array,
  { depth, hasHillShade }: { depth: LogColour; hasHillShade: boolean },
  cellMetres: number,
): Float32Array {
  const { valid, luminance } = colours;
  const shade = new Float32Array(valid.length);
  for (let i = 0; i < shade.length; i++) shade[i] = detected[2 * i];
  if (hasHillShade) {
    const marks = new Float32Array(shade.length);
    for (let i = 0; i < marks.length; i++) marks[i] = couldBeShaded(luminance[i], depth) ? detected[2 * i + 1] : -2;
    const localMean = computeWeightedLocalMean(marks, valid, colours, HILL.metres / cellMetres, {
      value: 0,
      weight: 1e-6,
    });
    for (let i = 0; i < shade.length; i++) {
      if (valid[i] && couldBeShaded(luminance[i], depth))
        shade[i] += HILL.vote * clamp((localMean[i] - 0.3) / 0.2, 0, 1);
    }
  }
  const edges = new Float32Array(shade.length);
  const [right, down] = [1, colours.width].map((step) => computeLinkWeights(colours, step, depth, shade, edges));
  applyFastGlobalSmoother(shade, colours, right, down, SMOOTHING_STRENGTH * (CELL_METRES / cellMetres) ** 2);
  for (let i = 0; i < shade.length; i++) shade[i] = valid[i] * clamp(0.5 + shade[i] / TRANSITION_WIDTH, 0, 1);
  removeSpuriousComponents(shade, colours, cellMetres ** 2, hasHillShade ? undefined : edges);
  return shade;
}

/** Link weight from each cell to the next along `step`. A shadow edge also adds to `evidence` and to `edges`. */
function computeLinkWeights(
  colours: LogColourImage,
  step: number,
  depth: LogColour,
  evidence: Float32Array,
  edges: Float32Array,
): Float32Array {
  const { width, height } = colours;
  const links = new Float32Array(evidence.length);
  const [firstX, endX, firstY, endY] = step === 1 ? [1, width - 2, 0, height] : [0, width, 1, height - 2];
  const outputs = { links, evidence, edges };
  for (let y = firstY; y < endY; y++) linkCells(colours, y * width + firstX, y * width + endX, step, depth, outputs);
  return links;
}

/** Processes the cells from index `start` to `end`. V8 optimises a function for each row better than one nested loop. */
function linkCells(
  colours: LogColourImage,
  start: number,
  end: number,
  step: number,
  depth: LogColour,
  { links, evidence, edges }: Record<'links' | 'evidence' | 'edges', Float32Array>,
): void {
  const { luminance, valid } = colours;
  const inverseDepth = 1 / depth[0];
  for (let i = start; i < end; i++) {
    if (valid[i] === 0 || valid[i + step] === 0) continue;
    const before = valid[i - step] === 0 ? i : i - step;
    const after = valid[i + 2 * step] === 0 ? i + step : i + 2 * step;
    const relativeStep = (luminance[after] - luminance[before]) * inverseDepth;
    const magnitude = Math.abs(relativeStep);
    const tolerance = 0.07 + 0.05 * magnitude;
    const similarity = approximateNegativeExp(
      getShadowChromaError(colours, before, after, relativeStep, depth) / (2 * tolerance * tolerance),
    );
    const slope = relativeStep * (luminance[i + step] - luminance[i]) * inverseDepth;
    // The mean of a value and its magnitude is max(0, value), without a branch that texture would make unpredictable.
    const steepness = Math.sqrt((slope + Math.abs(slope)) * 0.5);
    links[i] = approximateNegativeExp(steepness * (0.15 + 0.85 * similarity) * (1 / EDGE_SIGMA));
    if (magnitude < 0.4) continue;
    const vote =
      EDGE_VOTE *
      Math.sign(relativeStep) *
      similarity *
      clamp((magnitude - 0.4) / 0.3, 0, 1) *
      clamp((1.6 - magnitude) / 0.4, 0, 1);
    evidence[before] += vote;
    evidence[after] -= vote;
    edges[vote > 0 ? before : after] += Math.abs(vote) / EDGE_VOTE;
  }
}

/** Approximates exp(−x), several times faster. */
function approximateNegativeExp(x: number): number {
  const root = 1 + x * (1 / 4 + x * (1 / 32 + x * (1 / 384)));
  const square = root * root;
  return 1 / (square * square);
}
