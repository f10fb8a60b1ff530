import * as tf from '@tensorflow/tfjs-core';

/** Below this many multiplications, starting a kernel for each matrix costs more than it saves. */
const MIN_SPLIT_MULTIPLICATIONS = 200_000;

/**
 * `tf.matMul` for two matrices, or two batches of equal length. On wasm a batched or transposed product is at least
 * ten times slower than a plain one, so it is decomposed into plain products.
 */
export function matMul(a: tf.Tensor, b: tf.Tensor, transposeA = false, transposeB = false): tf.Tensor {
  if (tf.getBackend() !== 'wasm') return tf.matMul(a, b, transposeA, transposeB);
  const permutation = a.rank === 2 ? [1, 0] : [0, 2, 1];
  const [left, right] = [transposeA ? tf.transpose(a, permutation) : a, transposeB ? tf.transpose(b, permutation) : b];
  const [batch, , columns = 0] = right.shape as number[];
  if (a.rank === 2 || (left.size / batch) * columns < MIN_SPLIT_MULTIPLICATIONS) return tf.matMul(left, right);
  const rights = tf.split(right, batch);
  return tf.concat(tf.split(left, batch).map((matrix, i) => tf.matMul(matrix, rights[i])));
}
