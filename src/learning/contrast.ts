import * as tf from '@tensorflow/tfjs-core';
import { conv } from '../network/layers/convolution.ts';
import { globalAveragePool } from '../network/layers/gates.ts';
import { matMul } from '../network/layers/matmul.ts';
import type { Weights } from '../network/weights.ts';
import type { Random } from '../platform/random.ts';

const TEMPERATURE = 0.1;
const EMBEDDING_SIZE = 64;
const MEMORY_BANK_SIZE = 1024;
const RANDOM_NEGATIVES = 64;
const MAX_HARD_NEGATIVES = 64;
const FIRST_HARDNESS = 0.3;
const LAST_HARDNESS = 0.7;

const normalizeRows = (rows: tf.Tensor) =>
  tf.mul<tf.Tensor2D>(rows, tf.rsqrt(tf.add(tf.sum(tf.square(rows), 1, true), 1e-12)));

/** One unit vector for each image, from the encoder's deepest features. */
export function computeEmbeddings(weights: Weights, features: readonly tf.Tensor4D[]): tf.Tensor2D {
  const pooled = globalAveragePool(features[features.length - 1]);
  const hidden = conv(weights, 'projector.fc1', pooled, { channels: 2 * EMBEDDING_SIZE, size: 1, relu: true });
  return normalizeRows(
    tf.reshape(conv(weights, 'projector.fc2', hidden, { channels: EMBEDDING_SIZE, size: 1 }), [-1, EMBEDDING_SIZE]),
  );
}

/** The embeddings of earlier locations, newest first. Negatives are sampled from it. */
export const getMemoryBank = (weights: Weights) =>
  weights.get('projector.memory', {
    shape: [MEMORY_BANK_SIZE, EMBEDDING_SIZE],
    deviation: EMBEDDING_SIZE ** -0.5,
    frozen: true,
  }) as tf.Variable;

export function updateMemoryBank(memory: tf.Variable, embeddings: tf.Tensor): void {
  memory.assign(tf.slice(tf.concat([embeddings, memory]), 0, MEMORY_BANK_SIZE));
}

/**
 * InfoNCE on cosine similarity. Each anchor's negatives are the batch's other locations, some sampled from memory at random,
 * and the most similar in memory. As `progress` goes from 0 to 1 there are more of those, and they must be more similar.
 */
export function computeContrastiveLoss(
  anchors: tf.Tensor,
  positives: tf.Tensor,
  memory: tf.Tensor,
  { progress, random }: { progress: number; random: Random },
): tf.Scalar {
  const [inBatch, inMemory] = [positives, memory].map((others) => matMul(anchors, others, false, true));
  // Choosing negatives has no gradient.
  const negativeMask = tf.customGrad((similarities) => ({
    value: selectNegatives(similarities as tf.Tensor, progress, random),
    gradFunc: (dy) => tf.zerosLike(dy),
  }))(inMemory);
  const exponentiate = (similarities: tf.Tensor) => tf.exp(tf.div(similarities, TEMPERATURE));
  const denominator = tf.add(tf.sum(exponentiate(inBatch), 1), tf.sum(tf.mul(exponentiate(inMemory), negativeMask), 1));
  return tf.mean(tf.sub(tf.log(denominator), tf.div(tf.sum(tf.mul(anchors, positives), 1), TEMPERATURE)));
}

/** 1 for each negative that counts, in a matrix of [anchors, memory]. */
export function selectNegatives(similarities: tf.Tensor, progress: number, random: Random): tf.Tensor {
  const size = similarities.shape[1] as number;
  const randomMask = tf.tensor1d(Array.from({ length: size }, () => Number(random() < RANDOM_NEGATIVES / size)));
  const count = Math.min(size, Math.floor(MAX_HARD_NEGATIVES * progress));
  if (count === 0) return tf.add(tf.zerosLike(similarities), randomMask);
  const hardness = FIRST_HARDNESS + (LAST_HARDNESS - FIRST_HARDNESS) * progress;
  const minSimilarity = tf.maximum(tf.min(tf.topk(similarities, count).values, 1, true), hardness);
  return tf.maximum(tf.cast(tf.greaterEqual(similarities, minSimilarity), 'float32'), randomMask);
}
