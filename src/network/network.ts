import * as tf from '@tensorflow/tfjs-core';
import type { Architecture } from './architecture.ts';
import { cbam } from './attention/cbam.ts';
import { multiScaleHybridAttention } from './attention/mha.ts';
import { squeezeAndExcite } from './attention/squeeze-excite.ts';
import { danet } from './decoders/baselines/danet.ts';
import { deeplab } from './decoders/baselines/deeplab.ts';
import { fcn } from './decoders/baselines/fcn.ts';
import { allMlp } from './decoders/baselines/mlp.ts';
import { segnet } from './decoders/baselines/segnet.ts';
import { unet } from './decoders/baselines/unet.ts';
import { dfpn } from './decoders/dfpn.ts';
import { fpn } from './decoders/fpn.ts';
import { taperedFpn } from './decoders/tapered.ts';
import { upernet } from './decoders/upernet.ts';
import { ENCODERS } from './encoders/index.ts';
import { upsample } from './layers/resample.ts';
import type { Weights } from './weights.ts';

const ATTENTIONS = { none: undefined, cbam, mha: multiScaleHybridAttention, se: squeezeAndExcite };
const DECODERS = {
  upernet,
  dfpn: dfpn,
  fpn: fpn,
  tapered: taperedFpn,
  fcn,
  unet,
  segnet,
  danet,
  deeplab,
  mlp: allMlp,
};

/** Every tensor is [batch, height, width, channels]. */
export interface Network {
  /** The expensive, pretrained half. While it is frozen, its features can be cached. */
  encode(weights: Weights, images: tf.Tensor4D): tf.Tensor4D[];
  /** Returns logits at the images' size. */
  decode(weights: Weights, features: readonly tf.Tensor4D[], images: tf.Tensor4D): tf.Tensor4D;
}

export function buildNetwork(architecture: Architecture, outputs: number): Network {
  const { attentionAt, width } = architecture;
  const encoder = ENCODERS[architecture.encoder];
  const attention = ATTENTIONS[architecture.attention];
  return {
    encode: (weights, images) =>
      encoder.encode(
        weights,
        attention && attentionAt === 'image' ? attention(weights, 'attention.image', images) : images,
      ),
    decode(weights, features, images) {
      const levels = (encoder.toPyramid?.(weights, features, images) ?? features).map((x, level) =>
        attention && (attentionAt === 'stages' || (attentionAt === 'finest' && level === 0))
          ? attention(weights, `attention.${level}`, x)
          : x,
      );
      let logits = DECODERS[architecture.decoder](weights, levels, { width, outputs });
      while (logits.shape[1] < images.shape[1]) logits = upsample(logits);
      return logits;
    },
  };
}

export function computeProbabilities(network: Network, weights: Weights, images: tf.Tensor4D): tf.Tensor4D {
  return tf.tidy(() => {
    const features = tf.tidy(() => network.encode(weights, images));
    return tf.sigmoid(network.decode(weights, features, images));
  });
}
