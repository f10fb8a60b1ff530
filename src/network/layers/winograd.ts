import * as tf from '@tensorflow/tfjs-core';

// Winograd's F(m × m, 3 × 3): Y = Aᵀ [(G g Gᵀ) ⊙ (Bᵀ d B)] A, for a filter g and each patch d of (m + 2)² inputs.
// Over all channels and patches, ⊙ is (m + 2)² matrix products. With m = 6, they have a fifth of the multiplications
// of a direct convolution.

/** Interpolation points with a small rounding error. F(m × m, 3 × 3) uses the first m + 1, and infinity. */
const POINTS = [0, 1, -1, 2, -2, 1 / 2, -1 / 2];
/** In a smaller feature map, the larger transformed filter of m = 6 costs more to read than it saves. */
const MIN_LARGE_BLOCK_PIXELS = 2048;

/** The coefficients of ∏ (x − root), in ascending order of degree. */
function expandPolynomial([root, ...otherRoots]: number[]): number[] {
  if (root === undefined) return [1];
  const factors = [...expandPolynomial(otherRoots), 0];
  return factors.map((factor, degree) => (factors[degree - 1] ?? 0) - root * factor);
}

/** The Toom-Cook construction of G, Bᵀ and Aᵀ for m = `blockSize`. */
function createTransforms(blockSize: number) {
  const points = POINTS.slice(0, blockSize + 1);
  const filterRows = points.map((point, i) => {
    const divisor = points.toSpliced(i, 1).reduce((product, other) => product * (point - other), 1);
    return [0, 1, 2].map((degree) => point ** degree / divisor);
  });
  return {
    filterMatrix: [...filterRows, [0, 0, 1]],
    inputMatrix: [...points.map((_, i) => [...expandPolynomial(points.toSpliced(i, 1)), 0]), expandPolynomial(points)],
    outputMatrix: Array.from({ length: blockSize }, (_, degree) => [
      ...points.map((point) => point ** degree),
      Number(degree === blockSize - 1),
    ]),
  };
}

/** With fewer channels or pixels, the transforms cost more than the multiplications that they save. */
export function isWinogradFaster([, height, width, inputCount]: readonly number[], outputCount: number): boolean {
  return Math.min(inputCount, outputCount) >= 64 && height * width >= 512;
}

/** M x Mᵀ over the two leading, square axes of `x`. */
function applyTransform(matrix: number[][], x: tf.Tensor): tf.Tensor {
  const size = matrix[0].length;
  return tf.matMul(matrix, tf.reshape(tf.matMul(matrix, tf.reshape(x, [size, -1])), [matrix.length, size, -1]));
}

/** The gather indices from pixels to [patch position, block], and from [block position, block] back to pixels. */
function createIndices([batchSize, height, width]: readonly number[], blockSize: number) {
  const patchSize = blockSize + 2;
  const rowCount = Math.ceil(height / blockSize);
  const columnCount = Math.ceil(width / blockSize);
  const blockCount = batchSize * rowCount * columnCount;
  const pixelCount = batchSize * height * width;
  // A position outside the image indexes the row of zeros after the last pixel.
  const toPatches = new Int32Array(patchSize ** 2 * blockCount).fill(pixelCount);
  const toPixels = new Int32Array(pixelCount);
  for (let block = 0; block < blockCount; block++) {
    const image = Math.floor(block / (rowCount * columnCount));
    const top = (Math.floor(block / columnCount) % rowCount) * blockSize;
    const left = (block % columnCount) * blockSize;
    for (let y = Math.max(0, top - 1); y <= Math.min(height - 1, top + blockSize); y++) {
      for (let x = Math.max(0, left - 1); x <= Math.min(width - 1, left + blockSize); x++) {
        const pixel = (image * height + y) * width + x;
        const [row, column] = [y - top, x - left];
        toPatches[((row + 1) * patchSize + column + 1) * blockCount + block] = pixel;
        const isInBlock = Math.min(row, column) >= 0 && Math.max(row, column) < blockSize;
        if (isInBlock) toPixels[pixel] = (row * blockSize + column) * blockCount + block;
      }
    }
  }
  return { toPatches: tf.tensor1d(toPatches, 'int32'), toPixels: tf.tensor1d(toPixels, 'int32') };
}

/** A 3 × 3 convolution with "same" padding, as gathers and matrix products, which ONNX Runtime runs faster on a CPU. */
export function convolveWinograd(x: tf.Tensor4D, filter: tf.Tensor, bias: tf.Tensor): tf.Tensor4D {
  const [, , inputCount, outputCount] = filter.shape as number[];
  const blockSize = x.shape[1] * x.shape[2] >= MIN_LARGE_BLOCK_PIXELS ? 6 : 4;
  const { filterMatrix, inputMatrix, outputMatrix } = createTransforms(blockSize);
  const productCount = inputMatrix.length ** 2;
  const { toPatches, toPixels } = createIndices(x.shape, blockSize);
  const patches = tf.gather(tf.concat([tf.reshape(x, [-1, inputCount]), tf.zeros([1, inputCount])]), toPatches);
  const products = tf.matMul(
    tf.reshape(applyTransform(inputMatrix, patches), [productCount, -1, inputCount]),
    tf.reshape(applyTransform(filterMatrix, filter), [productCount, inputCount, outputCount]),
  );
  const pixels = tf.gather(tf.reshape(applyTransform(outputMatrix, products), [-1, outputCount]), toPixels);
  return tf.add(tf.reshape(pixels, x.shape.with(3, outputCount)), bias);
}
