import { VOID } from '../../formats/voc/palette.ts';
import type { Mask } from '../../geometry/rasterise.ts';
import type { Pixels } from '../../platform/pixels.ts';
import { type Random, sampleUniform } from '../../platform/random.ts';

// Each function modifies a crop in place. Nodata pixels stay nodata.

const sampleLogUniform = (random: Random, ratio: number) => ratio ** sampleUniform(random, -1, 1);

/** Brightness and contrast, and with `tint` above 1 also gamma and white balance. */
export function jitterExposure({ data }: Pixels, random: Random, tint = 1): void {
  const [exposure, contrast, gamma] = [
    sampleLogUniform(random, 1.25),
    sampleLogUniform(random, 1.25),
    sampleLogUniform(random, tint ** 3),
  ];
  for (let channel = 0; channel < 3; channel++) {
    const gain = exposure * sampleLogUniform(random, tint);
    const curve = Uint8ClampedArray.from(
      { length: 256 },
      (_, level) => 255 * ((gain * (level / 255) ** gamma - 0.45) * contrast + 0.45),
    );
    for (let i = channel; i < data.length; i += 4) if (data[i | 3] !== 0) data[i] = curve[data[i]];
  }
}

/** Rotates colours about the grey axis by up to `radians`, and changes their saturation. */
export function jitterColour({ data }: Pixels, random: Random, radians: number): void {
  const [angle, saturation] = [sampleUniform(random, -radians, radians), sampleLogUniform(random, 1.5)];
  const [cos, sin] = [saturation * Math.cos(angle), (saturation * Math.sin(angle)) / Math.sqrt(3)];
  for (let i = 0; i < data.length; i += 4) {
    const r = data[i];
    const g = data[i + 1];
    const b = data[i + 2];
    const grey = (r + g + b) / 3;
    data[i] = grey + (r - grey) * cos + (b - g) * sin;
    data[i + 1] = grey + (g - grey) * cos + (r - b) * sin;
    data[i + 2] = grey + (b - grey) * cos + (g - r) * sin;
  }
}

/** Gives some roofs a random colour, since roof colours differ between regions. */
export function recolourRoofs({ data }: Pixels, labels: Mask, random: Random): void {
  const roofColours = Array.from({ length: VOID }, (_, label) => {
    if (label === 0 || random() < 0.6) return undefined;
    const [hue, saturation, lightness] = [random() * 2 * Math.PI, random() * 0.55, sampleUniform(random, 0.45, 1.2)];
    return [0, 1, 2].map((channel) => lightness * (1 + saturation * Math.cos(hue + (channel * 2 * Math.PI) / 3)));
  });
  for (let pixel = 0, i = 0; i < data.length; pixel++, i += 4) {
    const colour = roofColours[labels.data[pixel]];
    if (!colour) continue;
    const grey = (data[i] + data[i + 1] + data[i + 2]) / 3;
    for (let channel = 0; channel < 3; channel++) data[i + channel] = grey * colour[channel];
  }
}

/** Blends the crop towards a light, slightly blue grey. */
export function addHaze({ data }: Pixels, random: Random): void {
  const opacity = sampleUniform(random, 0.05, 0.35);
  const level = sampleUniform(random, 110, 230);
  const haze = [0.96 * level, level, 1.05 * level];
  for (let i = 0; i < data.length; i += 4) {
    if (data[i + 3] === 0) continue;
    for (let channel = 0; channel < 3; channel++) data[i + channel] += opacity * (haze[channel] - data[i + channel]);
  }
}
