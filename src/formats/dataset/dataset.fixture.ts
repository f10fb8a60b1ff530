import { transformRings } from '../../geo/affine.ts';
import { createRectangle } from '../../geometry/polygon.ts';
import { createOrthophoto } from '../../raster/image.fixture.ts';
import { createEncoder } from './encoders.ts';
import { openDataset } from './open.ts';
import { createTileCutter } from './tiling/cut.ts';
import { TILING_DEFAULTS } from './tiling/options.ts';
import { planTiles } from './tiling/plan.ts';
import { writeManifest } from './tiling/write-manifest.ts';

export function createTestImage(...args) {
  const image = createOrthophoto(...args);
  return { ...image, raster: { ...image, largestBlockBytes: 0 } };
}

/** Each box is [x, y, width, height, className?], in pixels. */
export const toCrsBoxes = (image, boxes) =>
  boxes.map((box) => transformRings(image.placement.pixelToCrs, [createRectangle(...box)]));

export const createTileSource = (image, boxes, labels) => ({
  features: toCrsBoxes(image, boxes).map((polygon, i) => ({ polygon, attributes: { class: boxes[i][4] } })),
  ...labels,
});

/** What `exportTiles` writes, without its workers, by paths below the format's root. */
export async function cutTiles(image, source, tiling, format = 'voc') {
  const plan = await planTiles([{ image, source }], { ...TILING_DEFAULTS, ...tiling });
  const [{ grid, tiles }] = plan.images;
  const cutter = createTileCutter(image, { ...plan, grid, format });
  const encoded = (await Promise.all(tiles.map(cutter.encodeTile))).flat();
  const encoder = createEncoder(format, { classNames: plan.classNames, year: 2012 });
  const entries = [...encoded.flatMap(({ files }) => files), ...encoder.encodeIndex(encoded.map(({ entry }) => entry))];
  const files = Object.fromEntries(entries.map(([path, content]) => [path.slice(encoder.root.length), content]));
  return { files: { ...files, 'manifest.json': writeManifest(plan) } };
}

export const createFileTree = (files) =>
  new Map(
    Object.entries(files).map(([path, content]) => [path, async () => new File([content], path.split('/').at(-1))]),
  );

export const openTestDataset = (files) => openDataset('set-50cm', createFileTree(files));
