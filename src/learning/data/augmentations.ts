import type { Pixels } from '../../platform/pixels.ts';
import { type Random, sampleUniform } from '../../platform/random.ts';
import { addNoise, applyMotionBlur } from '../../raster/degrade.ts';
import type { Recipe } from '../recipes.ts';
import { addBorder } from './border.ts';
import { addHaze, jitterColour, jitterExposure, recolourRoofs } from './colour.ts';
import type { Labels } from './examples.ts';
import { addPond } from './pond.ts';
import { applyShade, createBuildingShade, createHillShade } from './shade.ts';

/** A recipe's augmentations, besides the random translation and flip of every crop. */
interface Augmentation {
  /** The largest factor by which a crop is enlarged or shrunk. */
  readonly maxZoom: number;
  /** In radians. */
  sampleAngle(random: Random): number;
  augmentPixels(pixels: Pixels, labels: Labels, random: Random): void;
}

const sampleAnyAngle = (random: Random) => random() * 2 * Math.PI;

export const AUGMENTATION_PIPELINES: Record<Recipe['augmentation'], Augmentation> = {
  'ff-swint': { maxZoom: 1, sampleAngle: (random) => (Math.floor(random() * 4) * Math.PI) / 2, augmentPixels() {} },
  'mha-dfpn': {
    maxZoom: 1.25,
    sampleAngle: sampleAnyAngle,
    augmentPixels(pixels, _, random) {
      jitterExposure(pixels, random);
      if (random() < 0.5) addNoise(pixels, random, sampleUniform(random, 0, 6));
    },
  },
  full: {
    maxZoom: 1.4,
    sampleAngle: sampleAnyAngle,
    augmentPixels(pixels, labels, random) {
      if (random() < 0.1) addPond(pixels, labels, random);
      if (random() < 0.15) recolourRoofs(pixels, labels, random);
      jitterColour(pixels, random, random() < 0.15 ? Math.PI : 0.25);
      jitterExposure(pixels, random, 1.09);
      if (random() < 0.2) applyShade(pixels, createHillShade(labels, random));
      if (random() < 0.3) applyShade(pixels, createBuildingShade(labels, random));
      if (random() < 0.2) addHaze(pixels, random);
      if (random() < 0.15) applyMotionBlur(pixels, 3, sampleAnyAngle(random));
      if (random() < 0.25) addNoise(pixels, random, sampleUniform(random, 0, 6));
      if (random() < 0.08) addBorder(pixels, labels, random);
    },
  },
};
