import { interpolateBilinear } from '../../geometry/numbers.ts';
import type { Size } from '../../raster/rect.ts';

/** Mean over a square of side 2 · `radius` + 1, with zero padding. */
export function applyBoxFilter(values: Float32Array, { width, height }: Size, radius: number): Float32Array {
  const result = new Float32Array(values.length);
  const columns = new Float64Array(width + 3 * radius + 1);
  const zeroRow = new Float32Array(width);
  const getRow = (y: number) => (y >= 0 && y < height ? values.subarray(y * width, (y + 1) * width) : zeroRow);
  for (let y = -radius; y < height; y++) {
    const row = y < 0 ? new Float32Array(width) : result.subarray(y * width, (y + 1) * width);
    advanceRow(columns, getRow(y + radius), getRow(y - radius - 1), row, radius);
  }
  return result;
}

/** Advances the column sums by one row, and writes that row's means. */
function advanceRow(
  columns: Float64Array,
  entering: Float32Array,
  leaving: Float32Array,
  row: Float32Array,
  radius: number,
): void {
  const width = row.length | 0;
  const side = (2 * radius + 1) | 0;
  const normalisation = 1 / (side * side);
  for (let x = 0; x < width; x++) columns[x + side] += entering[x] - leaving[x];
  let sum = 0;
  for (let x = 0; x < radius; x++) sum += columns[x + side];
  for (let x = 0; x < width; x++) {
    sum += columns[x + radius + side] - columns[x + radius];
    // Running sums leave rounding error where the true mean is zero, and callers skip exact zeros.
    if (Math.abs(sum) > 1e-7) row[x] = sum * normalisation;
  }
}

const DOWNSAMPLE_FACTOR = 4;

/**
 * Mean of `values` weighted by `weights` within about `radiusCells`, regularised towards `prior`. The result is smooth,
 * so it is computed on a downsampled grid.
 */
export function computeWeightedLocalMean(
  values: Float32Array,
  weights: Float32Array,
  { width, height }: Size,
  radiusCells: number,
  prior: { value: number; weight: number },
): Float32Array {
  const coarse = { width: Math.ceil(width / DOWNSAMPLE_FACTOR) + 2, height: Math.ceil(height / DOWNSAMPLE_FACTOR) + 2 };
  const columns = coarse.width;
  const sums = new Float32Array(columns * coarse.height);
  const totals = new Float32Array(sums.length);
  for (let y = 0; y < height; y++)
    accumulateRow(
      values,
      weights,
      y * width,
      width,
      sums,
      totals,
      (Math.floor(y / DOWNSAMPLE_FACTOR) + 1) * columns + 1,
    );
  const radius = Math.ceil(radiusCells / DOWNSAMPLE_FACTOR / 2);
  const [sum, total] = [sums, totals].map((terms) =>
    applyBoxFilter(applyBoxFilter(terms, coarse, radius), coarse, radius),
  );
  const priorWeight = prior.weight * DOWNSAMPLE_FACTOR ** 2;
  const means = sum.map((value, i) => (value + prior.value * priorWeight) / (total[i] + priorWeight));

  const result = new Float32Array(values.length);
  for (let y = 0; y < height; y++) upsampleRow(means, columns, y, result.subarray(y * width, (y + 1) * width));
  return result;
}

/** Adds `width` weighted values from index `start` to the coarse row at `coarseStart`. */
function accumulateRow(
  values: Float32Array,
  weights: Float32Array,
  start: number,
  width: number,
  sums: Float32Array,
  totals: Float32Array,
  coarseStart: number,
): void {
  for (let x = 0; x < width; x++) {
    const weight = weights[start + x];
    if (weight === 0) continue;
    const coarseIndex = coarseStart + ((x / DOWNSAMPLE_FACTOR) | 0);
    sums[coarseIndex] += values[start + x] * weight;
    totals[coarseIndex] += weight;
  }
}

function upsampleRow(coarse: Float32Array, columnCount: number, y: number, row: Float32Array): void {
  const down = (y + 0.5) / DOWNSAMPLE_FACTOR + 0.5;
  const rowStart = (down | 0) * columnCount;
  const fractionY = down - (down | 0);
  for (let x = 0, width = row.length | 0; x < width; x++) {
    const across = (x + 0.5) / DOWNSAMPLE_FACTOR + 0.5;
    row[x] = interpolateBilinear(coarse, rowStart + (across | 0), 1, columnCount, across - (across | 0), fractionY);
  }
}

const ITERATIONS = 3;

/**
 * Min et al.'s fast global smoother, in place: weighted least squares solved along rows and columns alternately.
 * `right[i]` and `down[i]`, from 0 to 1, weight the links from cell i to its neighbours.
 */
export function applyFastGlobalSmoother(
  values: Float32Array,
  { width }: Size,
  right: Float32Array,
  down: Float32Array,
  strength: number,
): void {
  const upperCoefficients = new Float32Array(values.length);
  for (let iteration = 1; iteration <= ITERATIONS; iteration++) {
    const weight = (1.5 * strength * 4 ** (ITERATIONS - iteration)) / (4 ** ITERATIONS - 1);
    solveTridiagonal(values, right, upperCoefficients, 1, weight);
    solveTridiagonal(values, down, upperCoefficients, width, weight);
  }
}

/** The links at the ends of each line are zero, so all lines are solved as one tridiagonal system. */
function solveTridiagonal(
  values: Float32Array,
  links: Float32Array,
  upperCoefficients: Float32Array,
  step: number,
  weight: number,
): void {
  upperCoefficients.fill(0, 0, step);
  for (let i = step; i < values.length; i++) {
    const before = weight * links[i - step];
    const after = weight * links[i];
    const scale = 1 / (1 + after + before * (1 - upperCoefficients[i - step]));
    upperCoefficients[i] = after * scale;
    values[i] = (values[i] + before * values[i - step]) * scale;
  }
  for (let i = values.length - step - 1; i >= 0; i--) values[i] += upperCoefficients[i] * values[i + step];
}
