import { VOID } from '../../formats/voc/palette.ts';
import { transformRings } from '../../geo/affine.ts';
import { createRectangle, getBounds } from '../../geometry/polygon.ts';
import { createMask, fillPolygon } from '../../geometry/rasterise.ts';
import { createSeededRandom } from '../../platform/random.ts';
import { listGridRects } from '../../raster/rect.ts';
import { getImageToGrid } from '../../raster/window.ts';
import type { Dataset, Example } from './examples.ts';

const BLOCK_METRES = 64;

/** Keeps the labels of a fraction of the tiles, or of a scene's area. A smaller fraction is a subset of a larger one. */
export function subsampleLabels(dataset: Dataset, fraction: number): Dataset {
  if (fraction >= 1) return dataset;
  return dataset.length > 1 ? sampleFraction(dataset, fraction) : [subsampleBlocks(dataset[0], fraction)];
}

function sampleFraction<T>(items: readonly T[], fraction: number): T[] {
  const random = createSeededRandom(1);
  return items
    .map((item) => ({ item, rank: random() }))
    .sort((a, b) => a.rank - b.rank)
    .slice(0, Math.max(1, Math.round(fraction * items.length)))
    .map(({ item }) => item);
}

function subsampleBlocks(example: Example, fraction: number): Example {
  const [width, height] = example.metresPerPixel.map((metres) => Math.ceil(BLOCK_METRES / metres));
  const extent = { x: 0, y: 0, width: example.image.width, height: example.image.height };
  const blocks = sampleFraction(listGridRects(extent, { width, height }), fraction).map(({ x, y }) =>
    createRectangle(x, y, width, height),
  );
  return {
    ...example,
    labelledBounds: blocks.map(getBounds),
    rasterizeLabels(grid) {
      const [labels, keptMask] = [example.rasterizeLabels(grid), createMask(grid.width, grid.height)];
      for (const block of blocks) fillPolygon(keptMask, transformRings(getImageToGrid(grid), [block]), 1);
      return { ...labels, data: labels.data.map((label, i) => (keptMask.data[i] ? label : VOID)) };
    },
  };
}
