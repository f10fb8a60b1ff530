import { FIELD_VALUES, type RelightField } from '../kernels/relight.ts';
import { getShadowChromaError, type LogColour, type LogColourImage, WHITE_LUMINANCE } from '../log-colour.ts';
import { applyBoxFilter, computeWeightedLocalMean } from './filters.ts';

const FIT_RADIUS = 3;
/** Variance of log luminance below this counts as texture, not as a shadow edge. */
const TEXTURE_VARIANCE = 0.005;
/** Log luminance by which sub-cell detail may exceed the neighbouring cells and still be in shadow. */
const HEADROOM = 0.4;
/** Log luminance by which relit ground may, on average, exceed the sunlit ground within a few metres. */
const MAX_MEAN_OVERSHOOT = 0.2;
/** The same limit for highlights, which keeps a partly lit roof from overexposure. */
const MAX_HIGHLIGHT_OVERSHOOT = 0.45;
const MIN_DEPTH = 0.1;
const PAIR_SPAN = 4;
/** Scale over which the depth and the sunlit luminance vary, in cells. */
const SMOOTHING_RADIUS = 14;
/** Weight of the image-wide depth against that of nearby pairs of cells. */
const PRIOR_WEIGHT = 0.15;

/** Fits the relighting field to each cell's shade. Slope and offset are those of a guided filter on luminance. */
export function fitRelightField(colours: LogColourImage, shade: Float32Array, depth: LogColour): RelightField {
  const { width, height, luminance, valid } = colours;
  const values = new Float32Array(shade.length * FIELD_VALUES);
  if (!shade.some(Boolean)) return { width, height, values };

  const multiply = (a: Float32Array, b: Float32Array) => {
    const product = new Float32Array(a.length);
    for (let i = 0; i < a.length; i++) product[i] = a[i] * b[i];
    return product;
  };
  const validLuminance = multiply(valid, luminance);
  const [count, lights, squares, shades, products] = [
    valid,
    validLuminance,
    multiply(validLuminance, luminance),
    shade,
    multiply(shade, luminance),
  ].map((terms) => applyBoxFilter(terms, colours, FIT_RADIUS));
  const [slopes, offsets] = [new Float32Array(shade.length), new Float32Array(shade.length)];
  for (let i = 0; i < shade.length; i++) {
    if (shades[i] === 0) continue;
    const meanLight = lights[i] / count[i];
    const meanShade = shades[i] / count[i];
    const variance = squares[i] / count[i] - meanLight * meanLight;
    // Shade never increases with luminance.
    slopes[i] = Math.min(0, (products[i] / count[i] - meanLight * meanShade) / (variance + TEXTURE_VARIANCE));
    offsets[i] = meanShade - slopes[i] * meanLight;
  }

  const [slope, offset] = [slopes, offsets].map((terms) => applyBoxFilter(terms, colours, 1));
  const depthRatios = estimateLocalDepths(colours, shade, depth);
  const sunlit = new Float32Array(shade.length);
  for (let i = 0; i < shade.length; i++) sunlit[i] = valid[i] - shade[i];
  // Far inside a wide shadow there is no sunlit reference, so white is the only limit.
  const sunlitLight = computeWeightedLocalMean(luminance, sunlit, colours, SMOOTHING_RADIUS, {
    value: WHITE_LUMINANCE - MAX_MEAN_OVERSHOOT,
    weight: 0.05,
  });
  const shadedLight = computeWeightedLocalMean(luminance, shade, colours, SMOOTHING_RADIUS / 2, {
    value: 0,
    weight: 1e-4,
  });
  for (let i = 0, out = 0; i < shade.length; i++, out += FIELD_VALUES) {
    values[out] = slope[i];
    values[out + 1] = offset[i];
    values[out + 2] = Math.max(
      MIN_DEPTH,
      Math.min(depthRatios[i] * depth[0], sunlitLight[i] + MAX_MEAN_OVERSHOOT - shadedLight[i]),
    );
    let brightest = luminance[i] - (1 - shade[i]) * depth[0];
    if (offset[i] !== 0 && i > width && i < shade.length - width - 1) {
      for (let row = i - width; row <= i + width; row += width) {
        for (let neighbour = row - 1; neighbour <= row + 1; neighbour++)
          brightest = Math.max(brightest, luminance[neighbour] - (1 - shade[neighbour]) * depth[0]);
      }
    }
    values[out + 3] = Math.min(
      brightest + HEADROOM,
      Math.min(WHITE_LUMINANCE, sunlitLight[i] + MAX_HIGHLIGHT_OVERSHOOT) - values[out + 2],
    );
  }
  return { width, height, values };
}

/** Local depth relative to the image-wide depth, from nearby pairs of cells with one surface in shadow and in sun. */
function estimateLocalDepths(colours: LogColourImage, shade: Float32Array, depth: LogColour): Float32Array {
  const { width, luminance, valid } = colours;
  const meanShade = applyBoxFilter(shade, colours, 1);
  const [weights, sums] = [new Float32Array(shade.length), new Float32Array(shade.length)];
  const steps = Int32Array.of(-width, -1, 1, width);
  for (let i = PAIR_SPAN * width; i < shade.length - PAIR_SPAN * width; i++) {
    if (meanShade[i] < 0.99) continue;
    for (let side = 0; side < 4; side++) {
      const lit = i + PAIR_SPAN * steps[side];
      const depthRatio = (luminance[lit] - luminance[i]) / depth[0];
      if (meanShade[lit] > 0.01 || !valid[lit] || depthRatio < 0.3 || depthRatio > 1.8) continue;
      const weight = Math.exp(-getShadowChromaError(colours, i, lit, depthRatio, depth) / (2 * 0.06 ** 2));
      weights[i] += weight;
      sums[i] += weight * depthRatio;
    }
  }
  for (let i = 0; i < sums.length; i++) if (weights[i] > 0) sums[i] /= weights[i];
  return computeWeightedLocalMean(sums, weights, colours, SMOOTHING_RADIUS, { value: 1, weight: PRIOR_WEIGHT });
}
