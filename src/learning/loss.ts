import * as tf from '@tensorflow/tfjs-core';

const DICE_WEIGHT = 0.5;
const DICE_SMOOTHING = 1;

/**
 * FF-SwinT's loss for one sigmoid channel, over the pixels where `labelled` is 1:
 *
 *     balanced = −mean(β y log p + (1 − β)(1 − y) log(1 − p))     β = the fraction of background, within 0.5..0.9
 *     dice     = 1 − (2 Σ y p + s) / (Σ y² + Σ p² + s)
 *     loss     = (1 − α) balanced + α dice
 */
export function computeBalancedDiceLoss(logits: tf.Tensor, targets: tf.Tensor, labelled: tf.Tensor): tf.Scalar {
  const positive = tf.mul(targets, labelled);
  const negative = tf.sub(labelled, positive);
  const count = tf.maximum(tf.sum(labelled), 1);
  const beta = tf.clipByValue(tf.div(tf.sum(negative), count), 0.5, 0.9);

  // −log p = softplus(−z) and −log(1 − p) = softplus(z), which stay finite where p rounds to 0 or 1.
  const falseNegativeLoss = tf.sum(tf.mul(positive, tf.softplus(tf.neg(logits))));
  const falsePositiveLoss = tf.sum(tf.mul(negative, tf.softplus(logits)));
  const balanced = tf.div(tf.add(tf.mul(beta, falseNegativeLoss), tf.mul(tf.sub(1, beta), falsePositiveLoss)), count);

  const p = tf.mul(tf.sigmoid(logits), labelled);
  const overlap = tf.add(tf.mul(2, tf.sum(tf.mul(positive, p))), DICE_SMOOTHING);
  const extent = tf.add(tf.add(tf.sum(tf.square(positive)), tf.sum(tf.square(p))), DICE_SMOOTHING);
  const dice = tf.sub(1, tf.div(overlap, extent));

  return tf.add(tf.mul(1 - DICE_WEIGHT, balanced), tf.mul(DICE_WEIGHT, dice));
}

export function computeCrossEntropyLoss(logits: tf.Tensor, targets: tf.Tensor, labelled: tf.Tensor): tf.Scalar {
  const pixelLosses = tf.sub(tf.softplus(logits), tf.mul(targets, logits));
  return tf.div(tf.sum(tf.mul(pixelLosses, labelled)), tf.maximum(tf.sum(labelled), 1));
}
