import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { getArea } from '../../geometry/polygon.ts';
import { encodePaletteMask } from '../voc/write-mask.ts';
import { createFileTree, openTestDataset } from './dataset.fixture.ts';
import { readTilingOptions } from './manifest.ts';
import { TILING_DEFAULTS } from './tiling/options.ts';
import { createTrainingView, traceTileFeatures } from './training-view.ts';

const SIDE = 20;

/** The top five rows are `roof`, the last row is `other`, and the rest is black. */
function createImage(roof, other = roof.map(() => 0)) {
  const pixels = Array.from({ length: SIDE ** 2 }, (_, i) => (i < 100 ? roof : i >= 380 ? other : roof.map(() => 0)));
  const image = sharp(Uint8Array.from(pixels.flat()), { raw: { width: SIDE, height: SIDE, channels: roof.length } });
  return roof.length === 1 ? image.toColourspace('b-w') : image;
}

const jpeg = await createImage([90, 90, 90]).jpeg().toBuffer();
const mask = await createImage([1]).png().toBuffer();
const coco = (fileName, segmentation) =>
  JSON.stringify({
    images: [{ id: 7, file_name: fileName, width: SIDE, height: SIDE }],
    categories: [
      { id: 0, name: 'tree' },
      { id: 4, name: 'house' },
    ],
    annotations: [{ id: 1, image_id: 7, category_id: 4, segmentation }],
  });
const YOLO_ROW = '1 0 0 1 0 1 0.25 0 0.25\r\n';

/** The areas of the buildings in the validation split, in pixels. */
async function readAreas(files, split = 'val') {
  const view = createTrainingView(await openTestDataset(files));
  const tiles = await Promise.all(view.listTileIds(split).map(view.readTile));
  return tiles.flatMap((tile) =>
    traceTileFeatures(tile, view.classMap).buildings.map(({ polygon }) => getArea(polygon)),
  );
}

test.each([
  ['grey 0 and 255', [[255]]],
  ['grey 0 and 1', [[1]]],
  ['smoothed grey', [[240], [60]]],
  ['RGB in VOC’s red', [[128, 0, 0]]],
  [
    'RGB with a legend',
    [
      [9, 200, 9],
      [0, 0, 250],
    ],
    '\uFEFF# label:color\r\nbackground:0,0,0::\r\nroad:0,0,250::\r\n房屋:9,200,9::\r\n',
  ],
  ['RGB with a legend that has no background', [[48, 112, 32]], 'building:48,112,32::\n'],
])('reads masks in %s', async (_, colours, legend) => {
  const files = {
    'JPEGImages/a b.JPG': jpeg,
    'SegmentationClass/a b.png': await createImage(...colours)
      .png()
      .toBuffer(),
    ...(legend && { 'labelmap.txt': legend }),
  };
  expect(await readAreas(files, 'train')).toEqual([100]);
});

test.each([
  't 1',
  't 1.jpg',
  'JPEGImages\\t 1.jpg',
  '/JPEGImages/t 1.jpg /SegmentationClass/t 1.png',
  't 1\r\n\r\nt 1',
])('reads the list entry %j', async (line) => {
  const tiles = ['t 1', 't2'].flatMap((id) => [
    [`JPEGImages/${id}.jpg`, jpeg],
    [`SegmentationClass/${id}.png`, mask],
  ]);
  expect(await readAreas({ ...Object.fromEntries(tiles), 'ImageSets/Segmentation/val.txt': line })).toEqual([100]);
});

test.each([
  [
    'labelme2voc',
    {
      'JPEGImages/t.jpg': jpeg,
      'SegmentationClass/t.npy': '',
      'SegmentationClassPNG/t.png': mask,
      'class_names.txt': '_background_\nbuilding',
      'ImageSets/Segmentation/val.txt': 't',
    },
  ],
  ['images and masks', { 'images/t.jpg': jpeg, 'masks/t_mask.png': mask, 'val.txt': 'images/t.jpg masks/t_mask.png' }],
  ['a directory for each split', { 'set/valid/images/t.jpg': jpeg, 'set/valid/masks/t.png': mask }],
  [
    'mmsegmentation',
    { 'img_dir/val/t.jpg': jpeg, 'ann_dir/val/t.png': mask, 'img_dir/train/t.jpg': jpeg, 'ann_dir/train/t.png': mask },
  ],
  [
    'COCO polygons',
    { 'val2017/t.jpg': jpeg, 'annotations/instances_val2017.json': coco('t.jpg', [[0, 0, 20, 0, 20, 5, 0, 5]]) },
  ],
  [
    'Roboflow’s COCO, with uncompressed RLE',
    {
      'valid/t.jpg': jpeg,
      'valid/_annotations.coco.json': coco('t.jpg', { size: [SIDE, SIDE], counts: [0, 100, 300] }),
    },
  ],
  ['YOLO', { 'images/val/t.jpg': jpeg, 'labels/val/t.txt': YOLO_ROW, 'data.yaml': 'names:\n  0: tree\n  1: house\n' }],
  [
    'Roboflow’s YOLO',
    { 'valid/images/t.jpg': jpeg, 'valid/labels/t.txt': YOLO_ROW, 'data.yaml': "nc: 2\nnames: ['tree', 'house']" },
  ],
])('reads the layout of %s', async (_, files) => {
  expect(await readAreas(files)).toEqual([100]);
});

describe('refuses', () => {
  const voc = (content, others) => ({ 'JPEGImages/t.jpg': jpeg, 'SegmentationClass/t.png': content, ...others });

  test('a 30,000 × 30,000 mask from its header', async () => {
    const header = Buffer.from(encodePaletteMask({ width: 1, height: 1, data: Uint8Array.of(0) }));
    for (const offset of [16, 20]) header.writeUInt32BE(30_000, offset);
    await expect(openTestDataset(voc(header))).rejects.toMatchObject({ code: 'dataset.tileTooLarge' });
  });

  test.each([
    ['dataset.invalidMask', async () => voc(mask.subarray(0, 40))],
    ['dataset.missingTile', async () => voc(mask, { 'ImageSets/Segmentation/val.txt': 't\nlost' })],
    ['dataset.noLegend', async () => voc(await createImage([1], [2]).png().toBuffer())],
    [
      'dataset.undeclaredColour',
      async () => voc(await createImage([1, 2, 3]).png().toBuffer(), { 'labelmap.txt': 'house:9,9,0::\nroad:0,9,9::' }),
    ],
    [
      'dataset.boxesOnly',
      async () => ({ 'images/val/t.jpg': jpeg, 'labels/val/t.txt': '0 .5 .5 .2 .2', 'classes.txt': 'house' }),
    ],
    [
      'dataset.invalidYoloRow',
      async () => ({ 'images/val/t.jpg': jpeg, 'labels/val/t.txt': YOLO_ROW, 'classes.txt': 'house' }),
    ],
    ['dataset.invalidCoco', async () => ({ 't.jpg': jpeg, 'annotations.json': '{"images": [' })],
    ['dataset.unknownLayout', async () => ({ 'a/t.jpg': jpeg })],
  ])('with %s', async (code, createFiles) => {
    await expect(readAreas(await createFiles())).rejects.toMatchObject({ code });
  });
});

test('a manifest restores the options that made its dataset', async () => {
  const options = { ...TILING_DEFAULTS, size: 256, metresPerPixel: 0.2, augments: true, year: 2007 };
  const read = (manifest) =>
    readTilingOptions('set', createFileTree({ 'VOC2007/manifest.json': JSON.stringify(manifest) }));
  expect(await read({ options })).toEqual(options);
  await expect(read({ stride: 256 })).rejects.toMatchObject({ code: 'dataset.noOptions' });
});
