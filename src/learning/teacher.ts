import type { Detector } from '../detection/detect.ts';
import { RooftraceError } from '../i18n/error.ts';
import type { AnyModel } from '../network/load-model.ts';
import { createGroundGrid } from '../raster/image-info.ts';
import type { ImageRef } from '../raster/image-ref.ts';
import { openOrthophoto } from '../raster/orthophoto.ts';
import type { ProbabilityMap } from './data/soft-labels.ts';

/** A map is held in memory, at up to two bytes a pixel. */
const MAX_MAP_PIXELS = 500e6;

/** The teacher's roof and edge probabilities over a whole image, at the teacher's resolution. */
export async function predictProbabilityMap(
  detector: Detector,
  model: AnyModel,
  ref: ImageRef,
  signal?: AbortSignal,
): Promise<ProbabilityMap> {
  const image = await openOrthophoto(ref);
  const grid = createGroundGrid(image, model.settings.metresPerPixel);
  if (grid.width * grid.height > MAX_MAP_PIXELS) {
    throw new RooftraceError('training.unlabelledTooLarge', {
      imageName: image.name,
      maxMegapixels: MAX_MAP_PIXELS / 1e6,
    });
  }
  // Another tool's model has no edge output.
  const channelCount = 'tensors' in model ? 2 : 1;
  const values = new Uint8Array(grid.width * grid.height * channelCount);
  await detector.detect(
    ref,
    {},
    {
      signal,
      onBuildings() {},
      onBlock(block) {
        const stride = block.values.length / (block.width * block.height);
        for (let row = 0; row < Math.min(block.height, grid.height - block.y); row++) {
          for (let column = 0; column < Math.min(block.width, grid.width - block.x); column++) {
            const from = (row * block.width + column) * stride;
            const to = ((block.y + row) * grid.width + block.x + column) * channelCount;
            for (let channel = 0; channel < channelCount; channel++)
              values[to + channel] = block.values[from + channel];
          }
        }
      },
    },
  );
  return { grid, values };
}
