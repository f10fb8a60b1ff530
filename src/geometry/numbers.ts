export const clamp = (value: number, low: number, high: number) => Math.max(low, Math.min(high, value));

export const computeSum = (values: readonly number[]) => values.reduce((sum, value) => sum + value, 0);

export const computeMean = (values: readonly number[]) => computeSum(values) / values.length;

/** Interpolates between `values[index]` and its three neighbours at `columnStride` and `rowStride`. */
export function interpolateBilinear(
  values: Float32Array,
  index: number,
  columnStride: number,
  rowStride: number,
  fractionX: number,
  fractionY: number,
): number {
  const upper = values[index] + (values[index + columnStride] - values[index]) * fractionX;
  const lower =
    values[index + rowStride] + (values[index + rowStride + columnStride] - values[index + rowStride]) * fractionX;
  return upper + (lower - upper) * fractionY;
}

export const computeQuantile = (values: readonly number[], fraction: number) =>
  Float64Array.from(values).sort()[Math.floor(fraction * values.length)];
