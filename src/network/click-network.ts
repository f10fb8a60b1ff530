import * as tf from '@tensorflow/tfjs-core';
import { conv } from './layers/convolution.ts';
import { depthToSpace, spaceToDepth, upsample } from './layers/resample.ts';
import { standardise } from './layers/transformer.ts';
import type { Weights } from './weights.ts';

// The click-conditioned decoder on `accurate`'s frozen network. Every tensor is [batch, height, width, channels].

const LEARNED_CHANNELS = 27;
/** Channels at strides 4, 8, 16 and 32. */
const LEVEL_WIDTHS = [24, 32, 48, 64];
const MAX_LOGIT = 4;

function applyConv(weights: Weights, name: string, x: tf.Tensor4D, channels: number, size: number, stride = 1) {
  return conv(weights, `click.${name}`, x, { channels, size, stride, relu: true });
}

function applyLinearConv(weights: Weights, name: string, x: tf.Tensor4D, channels: number, size = 1) {
  return conv(weights, `click.${name}`, x, { channels, size });
}

function applyResidualBlock(weights: Weights, name: string, x: tf.Tensor4D): tf.Tensor4D {
  const channels = x.shape[3];
  const hidden = applyConv(weights, `${name}.block.conv1`, x, channels, 3);
  return tf.relu(tf.add<tf.Tensor4D>(x, applyLinearConv(weights, `${name}.block.conv2`, hidden, channels, 3)));
}

/**
 * The prompt-independent half, at stride 4. A cell has the learned channels, its highest edge logit, and the roof
 * logit of each of its quarters. Those logits are clipped and scaled to [-1, 1].
 */
export function embedImage(
  weights: Weights,
  images: tf.Tensor4D,
  tokenMaps: readonly tf.Tensor4D[],
  logits: tf.Tensor4D,
): tf.Tensor4D {
  const tokens = applyConv(weights, 'embed.tokens', tf.concat([...tokenMaps], 3), 64, 1);
  const context = upsample(upsample(applyLinearConv(weights, 'embed.context', tokens, 16)));
  const centredProbabilities = tf.sub<tf.Tensor4D>(tf.mul(tf.sigmoid(logits), 4), 2);
  const detail2 = applyConv(weights, 'embed.detail2', tf.concat([images, centredProbabilities], 3), 16, 3, 2);
  const detail4 = applyConv(weights, 'embed.detail4', detail2, 32, 3, 2);
  const learned = applyLinearConv(weights, 'embed.out', tf.concat([detail4, context], 3), LEARNED_CHANNELS);
  const [roof, edge] = tf.split<tf.Tensor4D>(tf.clipByValue(tf.div(logits, MAX_LOGIT), -1, 1), 2, 3);
  return tf.concat([learned, tf.maxPool(edge, 4, 4, 'valid'), spaceToDepth(tf.avgPool(roof, 2, 2, 'valid'), 2)], 3);
}

/** A small U-Net over an embedding and its prompt maps. */
function computeCorrection(weights: Weights, embedding: tf.Tensor4D, prompt: tf.Tensor4D, positiveClicks: tf.Tensor4D) {
  const [, height, width, channels] = embedding.shape;
  // The embedding under the positive clicks is a query that every cell is compared with.
  const pooled = tf.avgPool(tf.mul<tf.Tensor4D>(embedding, positiveClicks), [height, width], 1, 'valid');
  const query = standardise(tf.mul<tf.Tensor4D>(pooled, (height * width) / 16), 1e-5);
  const match = tf.mul<tf.Tensor4D>(embedding, applyLinearConv(weights, 'query', query, channels));

  const inputs = tf.concat([embedding, match, tf.mul<tf.Tensor4D>(prompt, 3)], 3);
  const [finestWidth, ...coarserWidths] = LEVEL_WIDTHS;
  const skips = [applyConv(weights, 'mix4', applyConv(weights, 'input', inputs, finestWidth, 1), finestWidth, 3)];
  for (const [level, levelWidth] of coarserWidths.entries()) {
    const name = `down${8 << level}`;
    skips.push(applyResidualBlock(weights, name, applyConv(weights, name, skips[level], levelWidth, 3, 2)));
  }
  const finest = skips.reduceRight((coarser, skip, level) => {
    const name = `up${4 << level}`;
    const upsampled = upsample(applyLinearConv(weights, name, coarser, skip.shape[3]));
    return applyResidualBlock(weights, name, tf.relu(tf.add<tf.Tensor4D>(skip, upsampled)));
  });
  return applyLinearConv(weights, 'head', finest, 4);
}

/**
 * One roof's logits, at four times the embedding's size: 3 (correction + roof logits) + 5 (region − 1). The region is
 * the box, and the previous mask and clicked cores grown by one cell. Without a correction, the result is therefore
 * the detector's roof under the prompt.
 */
export function decodePrompt(weights: Weights, embedding: tf.Tensor4D, prompt: tf.Tensor4D): tf.Tensor4D {
  const [positiveClicks, , box, previousMask, cores] = tf.split<tf.Tensor4D>(prompt, [1, 3, 1, 1, 1], 3);
  const [, roof] = tf.split(embedding, [LEARNED_CHANNELS + 1, 4], 3);
  const region = tf.maximum(box, tf.maxPool(tf.maximum<tf.Tensor4D>(previousMask, cores), 3, 1, 'same'));
  const corrected = tf.mul(tf.add(computeCorrection(weights, embedding, prompt, positiveClicks), roof), 3);
  return upsample(depthToSpace(tf.add(corrected, tf.mul(tf.sub(region, 1), 5)), 2));
}
