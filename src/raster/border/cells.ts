import { getPixelWords, type Pixels } from '../../platform/pixels.ts';

/** Side of the squares on which border connectivity is computed: one JPEG block. */
export const CELL_SIZE = 8;

/** Level of all three channels in a border. */
export type BorderColour = 0 | 255;

/** No pixel is near the border colour. */
export const GROUND = 0;
/** Some pixels are near the border colour. */
export const MIXED = 1;
/** Uniformly the border colour, or without data. Whether it connects to the image's edge is not known yet. */
export const UNIFORM = 2;
/** Uniform and connected to the edge. */
export const BORDER = 3;
/** Uniform but enclosed by ground, such as an overexposed roof. */
export const ENCLOSED = 4;

/** Largest deviation of one pixel from the border colour: the amplitude of JPEG ringing. */
export const MAX_PIXEL_DEVIATION = 32;
/** Largest mean deviation in a uniform cell. Real roofs and shadows deviate more. */
const MAX_MEAN_DEVIATION = 5;

/** Largest difference between a channel of `word` and `colour`. A pixel without data has none. */
export function getDeviation(word: number, colour: BorderColour): number {
  const difference = word === 0 || colour === 0 ? word : ~word;
  return Math.max(difference & 0xff, (difference >> 8) & 0xff, (difference >> 16) & 0xff);
}

/** Returns GROUND, MIXED or UNIFORM for each cell of `pixels`, row by row. */
export function classifyCells(pixels: Pixels, colour: BorderColour): Uint8Array {
  const { width, height } = pixels;
  const words = getPixelWords(pixels);
  const states = new Uint8Array(Math.ceil(width / CELL_SIZE) * Math.ceil(height / CELL_SIZE));
  for (let top = 0, cell = 0; top < height; top += CELL_SIZE) {
    const bottom = Math.min(height, top + CELL_SIZE);
    for (let left = 0; left < width; left += CELL_SIZE, cell++) {
      const right = Math.min(width, left + CELL_SIZE);
      let nearCount = 0;
      let deviationSum = 0;
      for (let y = top; y < bottom; y++) {
        for (let i = y * width + left; i < y * width + right; i++) {
          const deviation = getDeviation(words[i], colour);
          deviationSum += deviation;
          if (deviation <= MAX_PIXEL_DEVIATION) nearCount++;
        }
      }
      const pixelCount = (right - left) * (bottom - top);
      if (nearCount === pixelCount && deviationSum <= MAX_MEAN_DEVIATION * pixelCount) states[cell] = UNIFORM;
      else if (nearCount > 0) states[cell] = MIXED;
    }
  }
  return states;
}
