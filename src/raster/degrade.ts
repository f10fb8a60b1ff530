import type { Pixels } from '../platform/pixels.ts';
import type { Random } from '../platform/random.ts';

// Simulated camera defects, applied in place. Pixels without data are unchanged.

/** Adds Gaussian noise with standard deviation `deviation`, in 8-bit levels. */
export function addNoise({ data }: Pixels, random: Random, deviation: number): void {
  for (let i = 0; i < data.length; i += 4) {
    if (data[i + 3] === 0) continue;
    const noise = deviation * Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
    for (let channel = 0; channel < 3; channel++) data[i + channel] += noise;
  }
}

/** Replaces each pixel with the mean of `length` pixels along the direction `radians`. */
export function applyMotionBlur({ width, height, data }: Pixels, length: number, radians: number): void {
  const source = data.slice();
  const offsets = Array.from({ length }, (_, i) => i - (length >> 1));
  const [columnOffsets, rowOffsets] = [Math.cos, Math.sin].map((project) =>
    offsets.map((step) => Math.round(step * project(radians))),
  );
  for (let y = 0, i = 0; y < height; y++) {
    for (let x = 0; x < width; x++, i += 4) {
      if (source[i + 3] === 0) continue;
      let [r, g, b, count] = [0, 0, 0, 0];
      for (let step = 0; step < length; step++) {
        const column = x + columnOffsets[step];
        const sourceIndex = ((y + rowOffsets[step]) * width + column) * 4;
        if (
          column < 0 ||
          column >= width ||
          sourceIndex < 0 ||
          sourceIndex >= source.length ||
          source[sourceIndex + 3] === 0
        )
          continue;
        r += source[sourceIndex];
        g += source[sourceIndex + 1];
        b += source[sourceIndex + 2];
        count++;
      }
      data[i] = r / count;
      data[i + 1] = g / count;
      data[i + 2] = b / count;
    }
  }
}

function applyGain({ data }: Pixels, gain: number): void {
  for (let i = 0; i < data.length; i++) if (i % 4 !== 3) data[i] *= gain;
}

/** Perturbations for measuring a model's robustness. Lengths are in pixels at the model's resolution. */
export const DEGRADATIONS = {
  noise: (pixels: Pixels, random: Random) => addNoise(pixels, random, 12),
  'motion blur': (pixels: Pixels) => applyMotionBlur(pixels, 5, Math.PI / 6),
  darker: (pixels: Pixels) => applyGain(pixels, 0.7),
  brighter: (pixels: Pixels) => applyGain(pixels, 1.3),
};

export type Degradation = keyof typeof DEGRADATIONS;
