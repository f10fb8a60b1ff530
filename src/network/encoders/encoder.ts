import type * as tf from '@tensorflow/tfjs-core';
import type { Weights } from '../weights.ts';

export const STAGE_COUNT = 4;

/** The pretrained part of a network. Its weights have timm's names. */
export interface Encoder {
  /** The id of its pretrained checkpoint on Hugging Face. */
  readonly pretrained: string;
  /** The ratio of its learning rate to the decoder's. Stronger pretraining needs a lower rate. */
  readonly learningRateFactor: number;
  /** Returns four feature maps. Without `toPyramid`, each is half the size of the one before. */
  encode(weights: Weights, images: tf.Tensor4D): tf.Tensor4D[];
  /** Builds a feature pyramid from the maps of `encode`, with weights that are not pretrained. */
  toPyramid?(weights: Weights, features: readonly tf.Tensor4D[], images: tf.Tensor4D): tf.Tensor4D[];
  /** The stage, from 0, of the block with this index. */
  getStage(block: number): number;
}
