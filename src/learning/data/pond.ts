import { clamp } from '../../geometry/numbers.ts';
import type { Mask } from '../../geometry/rasterise.ts';
import type { Pixels } from '../../platform/pixels.ts';
import { type Random, sampleUniform } from '../../platform/random.ts';

/** A pond's opacity falls from 1 to 0 over this distance from its shore, in pixels. */
const SHORE_PIXELS = 2;

/**
 * Paints a pond on the background of a crop. The labelled scenes have few ponds, and without them a network predicts
 * a roof on any smooth area with straight sides. Roofs, void pixels and the labels are unchanged.
 */
export function addPond({ width, height, data }: Pixels, labels: Mask, random: Random): void {
  const getShoreDistance = sampleShore(random() * width, random() * height, random);
  const green = sampleUniform(random, 64, 158);
  const colour = [green * sampleUniform(random, 0.7, 1.05), green, green * sampleUniform(random, 0.75, 1.05)];
  const shallowGain = sampleUniform(random, -0.3, 0.12);
  const shallowWidth = sampleUniform(random, 2, 9);
  for (let pixel = 0; pixel < width * height; pixel++) {
    if (labels.data[pixel] !== 0) continue;
    const distance = getShoreDistance(pixel % width, Math.floor(pixel / width));
    const opacity = clamp(distance / SHORE_PIXELS, 0, 1);
    if (opacity === 0) continue;
    const gain = 1 + shallowGain * Math.exp(-distance / shallowWidth) + sampleUniform(random, -0.01, 0.01);
    for (const [channel, level] of colour.entries()) {
      data[4 * pixel + channel] += opacity * (gain * level - data[4 * pixel + channel]);
    }
  }
}

/** The signed distance, positive inside, to a quadrilateral with rounded corners and wavy sides. */
function sampleShore(centreX: number, centreY: number, random: Random): (x: number, y: number) => number {
  const rotation = random() * Math.PI;
  const radius = sampleUniform(random, 30, 85);
  const rounding = sampleUniform(random, 2, 12);
  const waveHeight = sampleUniform(random, 0.3, 3);
  const sides = Array.from({ length: 4 }, (_, index) => {
    const angle = rotation + (index * Math.PI) / 2 + sampleUniform(random, -0.2, 0.2);
    return { cos: Math.cos(angle), sin: Math.sin(angle), offset: radius * sampleUniform(random, 0.65, 1.5) };
  });
  return (x, y) => {
    // Log-sum-exp is a smooth maximum of the distances beyond each side.
    let sum = 0;
    for (const { cos, sin, offset } of sides) {
      sum += Math.exp(((x - centreX) * cos + (y - centreY) * sin - offset) / rounding);
    }
    return waveHeight * Math.sin(x / 11) * Math.sin(y / 13) - rounding * Math.log(sum);
  };
}
