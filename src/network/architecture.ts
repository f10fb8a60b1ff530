// Plain data, so that listing the choices loads no TensorFlow.js.

export const ENCODER_NAMES = ['resnet18', 'resnet18-shallow', 'resnet18-light', 'swin-tiny', 'dinov2-small'] as const;
export const ATTENTION_NAMES = ['none', 'cbam', 'mha', 'se'] as const;
export const ATTENTION_POSITIONS = ['image', 'finest', 'stages'] as const;
export const DECODER_NAMES = [
  'upernet',
  'dfpn',
  'fpn',
  'tapered',
  'fcn',
  'unet',
  'segnet',
  'danet',
  'deeplab',
  'mlp',
] as const;

/** Any encoder can be combined with any attention module and any decoder. */
export interface Architecture {
  readonly encoder: (typeof ENCODER_NAMES)[number];
  readonly attention: (typeof ATTENTION_NAMES)[number];
  /** On the image before the encoder, on its finest features, or on those of every stage. */
  readonly attentionAt: (typeof ATTENTION_POSITIONS)[number];
  readonly decoder: (typeof DECODER_NAMES)[number];
  /** The decoder's channel count. */
  readonly width: number;
}

const plainResnet = { encoder: 'resnet18', attention: 'none', attentionAt: 'stages', width: 64 } as const;
const plainSwin = { ...plainResnet, encoder: 'swin-tiny', width: 48 } as const;

export const NETWORKS = {
  'mha-dfpn-light': { encoder: 'resnet18-light', attention: 'mha', attentionAt: 'finest', decoder: 'dfpn', width: 32 },
  'mha-dfpn': { encoder: 'resnet18', attention: 'mha', attentionAt: 'image', decoder: 'dfpn', width: 64 },
  'ff-swint': { encoder: 'swin-tiny', attention: 'cbam', attentionAt: 'stages', decoder: 'upernet', width: 48 },
  'ff-dinov2': { encoder: 'dinov2-small', attention: 'cbam', attentionAt: 'stages', decoder: 'upernet', width: 48 },
  'resnet18-fpn': {
    encoder: 'resnet18-shallow',
    attention: 'none',
    attentionAt: 'stages',
    decoder: 'tapered',
    width: 128,
  },
  // The papers' baselines.
  fcn: { ...plainResnet, decoder: 'fcn' },
  unet: { ...plainResnet, decoder: 'unet' },
  segnet: { ...plainResnet, decoder: 'segnet' },
  danet: { ...plainResnet, decoder: 'danet' },
  deeplabv3plus: { ...plainResnet, decoder: 'deeplab' },
  upernet: { ...plainResnet, decoder: 'upernet' },
  swin: { ...plainSwin, decoder: 'fpn' },
  segformer: { ...plainSwin, decoder: 'mlp', width: 128 },
} as const satisfies Record<string, Architecture>;

export type NetworkName = keyof typeof NETWORKS;
