import { getPixelWords, type Pixels } from '../../platform/pixels.ts';
import { pickRandom, type Random, sampleUniform } from '../../platform/random.ts';
import type { Labels } from './examples.ts';
import { sampleDirection } from './shade.ts';

/** RGBA words: opaque white, opaque black and nodata. */
const BORDER_COLOURS = [0xffffffff, 0xff000000, 0];

/** Covers one side of a crop as an orthophoto's border does, and labels it as background. */
export function addBorder(pixels: Pixels, labels: Labels, random: Random): void {
  const { width, height } = pixels;
  const [cos, sin] = sampleDirection(random);
  const offset = sampleUniform(random, 0, 0.45 * width);
  const colour = pickRandom(random, BORDER_COLOURS);
  const words = getPixelWords(pixels);
  for (let y = 0, i = 0; y < height; y++) {
    for (let x = 0; x < width; x++, i++) {
      if ((x - width / 2) * cos + (y - height / 2) * sin <= offset) continue;
      words[i] = colour;
      labels.data[i] = labels.classes[i] = 0;
      for (const channel of labels.probabilities ?? []) channel[i] = 0;
    }
  }
}
