import { composeAffines, createRotation, createTranslation, transformRings } from '../geo/affine.ts';
import { createRectangle } from '../geometry/polygon.ts';
import { createMask, fillPolygon } from '../geometry/rasterise.ts';
import { createSeededRandom, sampleUniform } from '../platform/random.ts';
import { applyBoxFilter } from './map/filters.ts';

/** `light` is the transmitted fraction of each channel, and `edge` the half-width of the penumbra in metres. */
export const SYNTHETIC_SHADOWS = {
  'deep, blue, crisp': { light: [0.315, 0.35, 0.42], edge: 0.15 },
  'medium, grey, soft': { light: [0.475, 0.5, 0.54], edge: 0.8 },
  faint: { light: [0.577, 0.62, 0.713], edge: 0.4 },
  'mountain, over half': { light: [0.414, 0.45, 0.518], edge: 3, isHill: true },
};

/** Adds synthetic shadows to an image. `cover` ranges from 0 in sun to 1 in full shadow. */
export function castShadows(sunlit, metres, { light, edge, isHill }, seed = 1) {
  const { width, height } = sunlit;
  const random = createSeededRandom(seed);
  const mask = createMask(width, height);
  if (isHill)
    mask.data.set(
      mask.data.map(
        (_, i) =>
          (i % width) + (0.3 * i) / width + (6 / metres) * Math.sin(((i / width) * metres) / 12) >
          0.5 * width + 0.15 * height,
      ),
    );
  for (let count = isHill ? 0 : (width * height * metres ** 2) / 750; count > 0; count--) {
    const [length, depth] = [sampleUniform(random, 5, 16) / metres, sampleUniform(random, 3, 9) / metres];
    const shadowTransform = composeAffines(
      createRotation(random() * Math.PI),
      createTranslation(random() * width, random() * height),
    );
    fillPolygon(mask, transformRings(shadowTransform, [createRectangle(-length / 2, -depth / 2, length, depth)]), 1);
  }
  const [soft, inside] = [Float32Array.from(mask.data), new Float32Array(width * height).fill(1)].map((values) =>
    applyBoxFilter(values, sunlit, Math.round(edge / metres)),
  );
  const cover = soft.map((value, i) => value / inside[i]);
  const data = sunlit.data.map((value, i) => (i % 4 === 3 ? value : value * (1 - cover[i >> 2] * (1 - light[i % 4]))));
  return { pixels: { width, height, data }, cover };
}

/** Returns shadow recall, the false positive rate in sun, the relative RMS error left, and the RMS change in sun. */
export function scoreLifting(sunlit, cast, { pixels, mask }) {
  const [shade, sun] = [0, 1].map(() => ({ count: 0, marked: 0, before: 0, after: 0 }));
  for (let i = 0; i < mask.length; i++) {
    const side = cast.cover[i] > 0.5 ? shade : cast.cover[i] === 0 ? sun : undefined;
    if (!side || sunlit.data[4 * i + 3] === 0) continue;
    side.count++;
    side.marked += mask[i] / 255;
    for (let at = 4 * i; at < 4 * i + 3; at++) {
      side.before += (cast.pixels.data[at] - sunlit.data[at]) ** 2;
      side.after += (pixels.data[at] - sunlit.data[at]) ** 2;
    }
  }
  return {
    found: shade.marked / shade.count,
    sunlitMarked: sun.marked / sun.count,
    errorLeft: Math.sqrt(shade.after / shade.before),
    sunlitChange: Math.sqrt(sun.after / sun.count / 3),
  };
}
