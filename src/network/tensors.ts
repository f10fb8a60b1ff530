import type { Pixels } from '../platform/pixels.ts';

export type ImageSize = Pick<Pixels, 'width' | 'height'>;

/** The output channels are roof, roof edge, and one for each class after the first. */
export const getOutputChannelCount = (classes: readonly string[]) => classes.length + 1;

/** An input's width and height are multiples of this value. */
export const SIZE_MULTIPLE = 32;

/** Pixels that neighbouring tiles share, across which their predictions are blended. */
export const TILE_OVERLAP = 32;

export const IMAGENET_MEAN = [0.485, 0.456, 0.406];
export const IMAGENET_DEVIATION = [0.229, 0.224, 0.225];

/** Interleaved, normalised RGB. Transparent pixels are zero, like convolution padding. */
export function normalisePixels(
  { data }: Pixels,
  mean: readonly number[] = IMAGENET_MEAN,
  deviation: readonly number[] = IMAGENET_DEVIATION,
): Float32Array {
  const input = new Float32Array((data.length / 4) * 3);
  for (let channel = 0; channel < 3; channel++) {
    const gain = 1 / (255 * deviation[channel]);
    const offset = mean[channel] / deviation[channel];
    for (let from = 0, target = channel; from < data.length; from += 4, target += 3) {
      if (data[from + 3] !== 0) input[target] = data[from + channel] * gain - offset;
    }
  }
  return input;
}
