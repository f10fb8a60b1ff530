import type * as tf from '@tensorflow/tfjs-core';
import type { Weights } from '../weights.ts';
import { applyHead, applyLaterals, type DecoderSize, mergeTopDown } from './parts.ts';

/** A single top-down pass: the baseline for the papers' decoders. */
export function fpn(weights: Weights, levels: readonly tf.Tensor4D[], size: DecoderSize): tf.Tensor4D {
  return applyHead(weights, mergeTopDown(applyLaterals(weights, levels, size.width))[0], size);
}
