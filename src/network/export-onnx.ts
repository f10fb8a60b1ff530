import * as tf from '@tensorflow/tfjs-core';
import { createDeepnessMetadata } from './external/deepness.ts';
import type { Model } from './model-file.ts';
import { buildNetwork, computeProbabilities } from './network.ts';
import { traceToOnnx } from './runtime/tensor-function.ts';
import { getOutputChannelCount } from './tensors.ts';
import type { Weights } from './weights.ts';

/**
 * From the network's [roof, edge, further classes…] to [background, first class, further classes…, edge], all NHWC.
 * The channels before the last sum to 1. The last is the edge probability times the largest of them, so it never wins
 * the argmax by which other tools choose a class.
 */
function toExportedChannels(probabilities: tf.Tensor4D): tf.Tensor {
  const furtherCount = probabilities.shape[3] - 2;
  const [roof, edge, further] = tf.split(probabilities, furtherCount > 0 ? [1, 1, furtherCount] : [1, 1], 3);
  let classes = [roof];
  if (further) {
    const total = tf.sum(further, 3, true);
    const limited = tf.mul(further, tf.div(roof, tf.maximum(tf.maximum(total, roof), 1e-12)));
    classes = [tf.relu(tf.sub(roof, total)), limited];
  }
  const exclusive = tf.concat([tf.sub(1, roof), ...classes], 3);
  return tf.concat([exclusive, tf.mul(edge, tf.max(exclusive, 3, true))], 3);
}

/** The model as a float32 ONNX file for one NCHW tile, with the metadata of the QGIS plug-in Deepness. */
export function exportOnnxModel({ settings, tensors }: Model): Uint8Array<ArrayBuffer> {
  const network = buildNetwork(settings.architecture, getOutputChannelCount(settings.classes));
  const compute = (weights: Weights, images: tf.Tensor) => {
    const probabilities = computeProbabilities(network, weights, tf.transpose(images as tf.Tensor4D, [0, 2, 3, 1]));
    return [tf.transpose(toExportedChannels(probabilities), [0, 3, 1, 2])];
  };
  const input = { shape: [1, 3, settings.tile, settings.tile], dtype: 'float32' } as const;
  return traceToOnnx({ tensors, compute }, [input], { metadata: createDeepnessMetadata(settings) });
}
