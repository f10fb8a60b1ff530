import { type Architecture, NETWORKS } from '../network/architecture.ts';

export const SCHEDULES = ['polynomial', 'cosine'] as const;
export const LOSSES = ['balanced-dice', 'cross-entropy'] as const;
export const AUGMENTATIONS = ['full', 'ff-swint', 'mha-dfpn'] as const;
export const CONTRASTS = ['off', 'plain', 'progressive'] as const;

export interface Recipe extends Architecture {
  readonly classes: readonly string[];
  readonly metresPerPixel: number;
  readonly steps: number;
  readonly batch: number;
  readonly crop: number;
  /** The peak learning rate. */
  readonly rate: number;
  /** The encoder's rate as a fraction of the peak rate. Each encoder has a default. */
  readonly encoderRate?: number;
  readonly schedule: (typeof SCHEDULES)[number];
  readonly loss: (typeof LOSSES)[number];
  readonly augmentation: (typeof AUGMENTATIONS)[number];
  readonly contrast: (typeof CONTRASTS)[number];
  /** How many of the encoder's four stages are frozen. */
  readonly freeze: number;
  /** With the whole encoder frozen, how often a crop's features are used, on average. */
  readonly reuse: number;
  /** Steps between validations and checkpoints. */
  readonly reportEvery: number;
  /** Stop after this many validations without gain, and keep the best. 0 never stops. */
  readonly patience: number;
  readonly seed: number;
}

const fast: Recipe = {
  ...NETWORKS['resnet18-fpn'],
  classes: ['building'],
  metresPerPixel: 0.25,
  steps: 7000,
  batch: 8,
  crop: 192,
  rate: 1e-3,
  schedule: 'polynomial',
  loss: 'balanced-dice',
  augmentation: 'full',
  contrast: 'off',
  freeze: 0,
  reuse: 4,
  reportEvery: 250,
  patience: 0,
  seed: 0,
};

export const RECIPES = {
  fast,
  accurate: { ...fast, ...NETWORKS['ff-dinov2'], metresPerPixel: 0.16, crop: 256, batch: 4 },
  'ff-swint': {
    ...fast,
    ...NETWORKS['ff-swint'],
    width: 512,
    metresPerPixel: 0.05,
    steps: 480_000,
    batch: 2,
    crop: 512,
    rate: 6e-5,
    encoderRate: 1,
    augmentation: 'ff-swint',
  },
  // The paper counts epochs. One is taken as 250 steps, between two validations.
  'mha-dfpn': {
    ...fast,
    ...NETWORKS['mha-dfpn'],
    steps: 150 * 250,
    batch: 16,
    crop: 512,
    rate: 1e-4,
    encoderRate: 1,
    schedule: 'cosine',
    loss: 'cross-entropy',
    augmentation: 'mha-dfpn',
    contrast: 'progressive',
    patience: 20,
  },
} satisfies Record<string, Recipe>;
