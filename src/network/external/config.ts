import { IMAGENET_DEVIATION, IMAGENET_MEAN } from '../tensors.ts';

/** The settings needed to run an external model. */
export interface ModelConfig {
  readonly metresPerPixel: number;
  /** The input is (level / 255 − mean) / deviation, for red, green and blue. */
  readonly mean: readonly number[];
  readonly deviation: readonly number[];
  readonly output: 'logits' | 'probabilities';
  /** The building class of each output class, or an empty string for background. */
  readonly classes: readonly string[];
  readonly threshold: number;
  readonly tile: number;
  /** The overlap of neighbouring tiles, as a fraction of `tile`. */
  readonly overlap?: number;
}

export const NORMALISATIONS = {
  imagenet: { mean: IMAGENET_MEAN, deviation: IMAGENET_DEVIATION },
  '0-1': { mean: [0, 0, 0], deviation: [1, 1, 1] },
  '0-255': { mean: [0, 0, 0], deviation: [1 / 255, 1 / 255, 1 / 255] },
  '-1-1': { mean: [0.5, 0.5, 0.5], deviation: [0.5, 0.5, 0.5] },
};

/** What a model's metadata and a probe run reveal. */
export interface ModelInspection {
  readonly name: string;
  readonly knownConfig: Partial<ModelConfig>;
  /** The number of output channels. Undefined if the output holds class indices. */
  readonly classCount?: number;
}

/** The settings that the user must supply. */
export const listMissingConfigKeys = (config: Partial<ModelConfig>) =>
  (['metresPerPixel', 'mean', 'classes'] as const).filter((key) => !config[key]);
