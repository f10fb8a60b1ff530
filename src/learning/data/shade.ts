import { VOID } from '../../formats/voc/palette.ts';
import { clamp } from '../../geometry/numbers.ts';
import type { Mask } from '../../geometry/rasterise.ts';
import type { Pixels } from '../../platform/pixels.ts';
import { type Random, sampleUniform } from '../../platform/random.ts';

/** The fraction of light lost at a pixel. */
type Shade = (x: number, y: number) => number;

export function applyShade({ width, height, data }: Pixels, shade: Shade): void {
  for (let y = 0, i = 0; y < height; y++) {
    for (let x = 0; x < width; x++, i += 4) {
      const loss = shade(x, y);
      if (loss === 0) continue;
      // Shade is lit by the sky, so it loses less blue.
      data[i] *= 1 - loss;
      data[i + 1] *= 1 - 0.95 * loss;
      data[i + 2] *= 1 - 0.82 * loss;
    }
  }
}

export function sampleDirection(random: Random): [cos: number, sin: number] {
  const angle = random() * 2 * Math.PI;
  return [Math.cos(angle), Math.sin(angle)];
}

/** A mountain's shadow: a half-plane with a soft, wavy boundary. */
export function createHillShade({ width, height }: Mask, random: Random): Shade {
  const [cos, sin] = sampleDirection(random);
  const [originX, originY] = [random() * width, random() * height];
  const [depth, softness, wave] = [
    sampleUniform(random, 0.3, 0.85),
    sampleUniform(random, 1, 12),
    sampleUniform(random, 0, 15),
  ];
  return (x, y) => {
    const tangentDistance = (y - originY) * cos - (x - originX) * sin;
    const signedDistance = (x - originX) * cos + (y - originY) * sin + wave * Math.sin(tangentDistance / 17);
    return depth * clamp(signedDistance / softness, 0, 1);
  };
}

/** Each building's shadow in a low sun. Without it, the network predicts roofs on sharp dark shapes. */
export function createBuildingShade({ width, height, data }: Mask, random: Random): Shade {
  const [cos, sin] = sampleDirection(random);
  const [depth, length] = [sampleUniform(random, 0.4, 0.75), sampleUniform(random, 4, 26)];
  const isRoof = (x: number, y: number) => {
    const label = x >= 0 && y >= 0 && x < width && y < height ? data[(y | 0) * width + (x | 0)] : 0;
    return label !== 0 && label !== VOID;
  };
  return (x, y) => {
    if (isRoof(x, y)) return 0;
    for (let step = 1; step < length; step++) if (isRoof(x + 0.5 + step * cos, y + 0.5 + step * sin)) return depth;
    return 0;
  };
}
