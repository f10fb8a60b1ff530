import * as fc from 'fast-check';
import { decode, encode } from 'fast-png';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { createTileMapping } from '../app/dataset/tile-survey.ts';
import { applyCorrection, traceMasks } from '../formats/dataset/annotation.ts';
import { openTestDataset } from '../formats/dataset/dataset.fixture.ts';
import { PALETTE } from '../formats/voc/palette.ts';
import { encodePaletteMask } from '../formats/voc/write-mask.ts';
import { createRectangle } from '../geometry/polygon.ts';
import { createOrthophoto, generatePixels } from '../raster/image.fixture.ts';
import { addMissingClasses } from '../survey/settings.ts';
import { Survey } from '../survey/survey.ts';
import { exportDataset } from './export-dataset.ts';

const [WIDTH, HEIGHT] = [24, 16];
const jpeg = await sharp({ create: { width: WIDTH, height: HEIGHT, channels: 3, background: 'grey' } })
  .jpeg()
  .toBuffer();

/** Each box is [x, y, width, height, value]. Later ones cover earlier ones. */
function paintMask(boxes) {
  const data = new Uint8Array(WIDTH * HEIGHT);
  for (const [x, y, width, height, value] of boxes)
    for (let row = y; row < Math.min(y + height, HEIGHT); row++)
      data.fill(value, row * WIDTH + x, row * WIDTH + Math.min(x + width, WIDTH));
  return { width: WIDTH, height: HEIGHT, data };
}

// Two touching buildings, the second with a courtyard and a detached speck, a road, and void.
const CLASS_BOXES = [
  [1, 1, 12, 6, 1],
  [9, 3, 2, 2, 0],
  [15, 1, 1, 1, 1],
  [0, 10, 24, 2, 2],
  [20, 0, 4, 4, 255],
];
const OBJECT_BOXES = [
  [1, 1, 6, 6, 3],
  [7, 1, 6, 6, 5],
  [9, 3, 2, 2, 0],
  [15, 1, 1, 1, 5],
  [20, 0, 4, 4, 255],
];
const CUSTOM_PALETTE = PALETTE.with(1, [250, 10, 10]).with(2, [10, 10, 250]);
const formatObject = (xmin, xmax) =>
  `\t<object><name>building</name><note>kept</note><bndbox><xmin>${xmin}</xmin><ymin>2</ymin><xmax>${xmax}</xmax><ymax>7</ymax></bndbox></object>\r\n`;

function createVocFiles(classBoxes = CLASS_BOXES, objectBoxes = OBJECT_BOXES) {
  const tiles = ['a', 'b', 'c'].flatMap((id) => [
    [`JPEGImages/${id}.jpg`, jpeg],
    [`SegmentationClass/${id}.png`, encodePaletteMask(paintMask(classBoxes), CUSTOM_PALETTE)],
    [`SegmentationObject/${id}.png`, encodePaletteMask(paintMask(objectBoxes))],
    [`Annotations/${id}.xml`, `<annotation>\r\n${formatObject(2, 7)}${formatObject(8, 16)}</annotation>`],
  ]);
  return {
    ...Object.fromEntries(tiles),
    'ImageSets/Segmentation/train.txt': 'a\r\n',
    'ImageSets/Segmentation/val.txt': 'b\r\n',
    'ImageSets/Segmentation/test.txt': 'c\r\n',
    'labelmap.txt': 'background:0,0,0::\nbuilding:250,10,10::\nroad:10,10,250::\n',
    'docs/LICENCE': 'CC BY',
  };
}

async function runExport(files, options) {
  const output = {};
  const sink = async (path, content) => {
    output[path] = content;
  };
  const { warnings } = await exportDataset({ dataset: await openTestDataset(files), ...options }, sink);
  return { output, warningCodes: warnings.map(({ code }) => code) };
}

const listChangedPaths = (before, after) =>
  Object.keys({ ...before, ...after }).filter(
    (path) => !Buffer.from(before[path] ?? '?').equals(Buffer.from(after[path] ?? '')),
  );

async function readTile(files, id) {
  const dataset = await openTestDataset(files);
  return dataset.readMasks(dataset.tiles.find((tile) => tile.id === id));
}

const NEW_BUILDING = { label: 1, polygons: [[createRectangle(18, 2, 4, 4)]] };

/** Deletes the first building of tile `id`, and draws one that lies partly on void. */
async function createCorrections(files, id) {
  const { objects, voidPolygons } = traceMasks(await readTile(files, id));
  const first = objects.find(({ label }) => label === 1);
  return new Map([[id, { objects: [...objects.filter((object) => object !== first), NEW_BUILDING], voidPolygons }]]);
}

test('a dataset comes back byte for byte, also after a correction that changes no pixel', async () => {
  const files = createVocFiles();
  const corrections = new Map([['a', traceMasks(await readTile(files, 'a'))]]);
  expect(listChangedPaths(files, (await runExport(files, { format: 'voc', corrections })).output)).toEqual([]);
});

test('a corrected VOC tile differs only where it was edited', async () => {
  const files = createVocFiles();
  const { output } = await runExport(files, { corrections: await createCorrections(files, 'b') });
  expect(listChangedPaths(files, output)).toEqual([
    'SegmentationClass/b.png',
    'SegmentationObject/b.png',
    'Annotations/b.xml',
  ]);
  const [classes, objects] = ['Class', 'Object'].map((kind) =>
    decode(output[`Segmentation${kind}/b.png`], { checkCrc: true }),
  );
  expect(classes.palette).toEqual(CUSTOM_PALETTE);
  expect(classes.data).toEqual(paintMask([...CLASS_BOXES, [1, 1, 6, 6, 0], [18, 2, 4, 4, 1]]).data);
  expect(objects.data).toEqual(paintMask([...OBJECT_BOXES, [1, 1, 6, 6, 0], [18, 2, 4, 4, 1]]).data);
  expect(output['Annotations/b.xml']).toMatch(/^<annotation>\r\n\t<object>.*<xmin>8<.*\r\n.*<xmin>19<\/xmin><ymin>3</s);
  expect(output['Annotations/b.xml'].match(/<object>/g)).toHaveLength(2);
});

test.each([
  ['grey 0 and 255', [255], {}],
  ['RGB', [48, 112, 32], { 'labelmap.txt': 'building:48,112,32::' }],
  ['RGBA on a transparent background', [200, 0, 0, 255], {}],
])('a corrected mask in %s keeps its encoding', async (_, roof, others) => {
  const encodeBoxes = (boxes) =>
    Uint8Array.from([...paintMask(boxes).data].flatMap((value) => roof.map((sample) => value * sample)));
  const mask = encode({
    width: WIDTH,
    height: HEIGHT,
    channels: roof.length,
    data: encodeBoxes([
      [1, 1, 4, 4, 1],
      [8, 1, 4, 4, 1],
    ]),
  });
  const files = { 'images/a.jpg': jpeg, 'masks/a.png': mask, ...others };
  const { output } = await runExport(files, { corrections: await createCorrections(files, 'a') });
  expect(decode(output['masks/a.png']).data).toEqual(
    encodeBoxes([
      [8, 1, 4, 4, 1],
      [18, 2, 4, 4, 1],
    ]),
  );
});

test.each([
  ['coco', ['annotations/instances_val.json']],
  ['yolo', ['labels/val/b.txt']],
])('a corrected %s dataset keeps its other objects and files', async (format, expectedPaths) => {
  const { output: files, warningCodes } = await runExport(createVocFiles(), { format });
  expect(warningCodes).toEqual(['dataset.voidDropped']);
  const { output } = await runExport(files, { corrections: await createCorrections(files, 'b') });
  expect(listChangedPaths(files, output)).toEqual(expectedPaths);
  const listObjects = (text) => (format === 'coco' ? JSON.parse(text).annotations : text.trim().split('\n'));
  const [before, after] = [files, output].map((version) => listObjects(version[expectedPaths[0]]));
  expect(after.slice(0, 2)).toEqual([before[0], before[2]]);
  expect((await readTile(output, 'b')).classes).toEqual(
    paintMask([...CLASS_BOXES, [20, 0, 4, 4, 0], [1, 1, 6, 6, 0], [18, 2, 4, 4, 1]]),
  );
});

const box = fc.tuple(
  fc.nat(WIDTH - 1),
  fc.nat(HEIGHT - 1),
  fc.integer({ min: 1, max: 9 }),
  fc.integer({ min: 1, max: 9 }),
);

/** Overlapping boxes give holes, detached parts and pixels that touch only at a corner. */
const vocFiles = fc.array(fc.tuple(box, fc.nat(4)), { minLength: 1, maxLength: 25, size: 'max' }).map((boxes) =>
  createVocFiles(
    boxes.map(([rect, instance]) => [...rect, Math.ceil(instance / 2)]),
    boxes.map(([rect, instance]) => [...rect, instance]),
  ),
);

test('VOC → COCO → YOLO → VOC keeps names, splits, classes, pixels and instances', async () => {
  const listObjects = (masks) =>
    traceMasks(masks).objects.map(({ label, polygons }) => JSON.stringify([label, polygons]));
  const property = fc.asyncProperty(vocFiles, async (original) => {
    let files = original;
    for (const format of ['coco', 'yolo', 'voc']) files = (await runExport(files, { format })).output;
    const { tiles, classes } = await openTestDataset(files);
    expect(tiles.map(({ id, splits }) => `${id} ${splits.toSorted()}`)).toEqual([
      'a train,trainval',
      'b trainval,val',
      'c test',
    ]);
    expect(classes.map(({ name }) => name)).toEqual(['building', 'road']);
    expect(Buffer.from(files['VOCdevkit/VOC2012/JPEGImages/c.jpg']).equals(jpeg)).toBe(true);
    expect(listObjects(await readTile(files, 'b'))).toEqual(listObjects(await readTile(original, 'b')));
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
});

test('a tile that passes through the editor’s survey keeps every pixel and instance', async () => {
  const { placement } = createOrthophoto(generatePixels(WIDTH, HEIGHT, () => [0, 0, 0]));
  const session = { name: 'set', surveyClasses: addMissingClasses([], ['building', 'road']), supportsVoid: true };
  const property = fc.asyncProperty(vocFiles, async (files) => {
    const masks = await readTile(files, 'a');
    const survey = new Survey(placement.crsToGround);
    const { createLoadEdit, readAnnotation } = createTileMapping(survey, placement, session);
    survey.apply(createLoadEdit(traceMasks(masks)));
    expect(applyCorrection(masks, readAnnotation())).toEqual(masks);
  });
  await fc.assert(property, { seed: 1, numRuns: 40, examples: [[createVocFiles()]] });
});
