import * as fc from 'fast-check';
import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { decodeImage } from '#platform/codecs';
import { invertAffine, transformPoint } from '../../../geo/affine.ts';
import { findChild, findDescendants, getChildText, parseXml } from '../../../platform/xml.ts';
import { generatePixels, getPixel } from '../../../raster/image.fixture.ts';
import { setOutline } from '../../../survey/edits/reshaping.ts';
import { editVoid } from '../../../survey/edits/void.ts';
import { BUILDING_TARGET, wrapSurvey } from '../../../survey/survey.fixture.ts';
import { Survey } from '../../../survey/survey.ts';
import { createTestImage, createTileSource, cutTiles, toCrsBoxes } from '../dataset.fixture.ts';
import { getTrustedLabels } from '../trusted-labels.ts';
import { TILING_DEFAULTS } from './options.ts';
import { countTiles, planTiles } from './plan.ts';
import { splitByGround } from './split.ts';

async function exportVoc(image, boxes, options, labels) {
  const { files } = await cutTiles(image, createTileSource(image, boxes, labels), options);
  const readObjects = (id) =>
    findDescendants(parseXml(files[`Annotations/${id}.xml`]), 'object').map((object) => ({
      truncated: Number(getChildText(object, 'truncated')),
      bndbox: Object.fromEntries(findChild(object, 'bndbox').children.map(({ name, text }) => [name, Number(text)])),
    }));
  return { files, readObjects, ids: files['ImageSets/Segmentation/trainval.txt'].trim().split('\n') };
}

const collared = createTestImage(generatePixels(1000, 400, (x, y) => (x < 50 ? undefined : [x / 4, y / 2, 90])));
const plain = createTestImage(generatePixels(100, 100, () => [9, 9, 9]));

test('writes palette masks, boxes and the image’s own pixels', async () => {
  const { files, ids, readObjects } = await exportVoc({ ...collared, name: '村 A&B.tif' }, [
    [40, 10, 60, 20],
    [200, 100, 30, 30],
  ]);
  expect(ids).toEqual(['A-B_000000_000000']);
  const [classes, instances] = ['Class', 'Object'].map((kind) =>
    decode(files[`Segmentation${kind}/${ids[0]}.png`], { checkCrc: true }),
  );
  expect([classes.depth, classes.palette[1], classes.palette[2], classes.palette[255]]).toEqual([
    8,
    [128, 0, 0],
    [0, 128, 0],
    [224, 224, 192],
  ]);
  const expectedInstance = (x, y) => {
    if (x < 50 || y >= 400) return 255;
    if (x < 100 && y >= 10 && y < 30) return 1;
    return x >= 200 && x < 230 && y >= 100 && y < 130 ? 2 : 0;
  };
  expect(instances.data.filter((value, i) => value !== expectedInstance(i % 512, i >> 9))).toHaveLength(0);
  expect(classes.data.filter((value, i) => value !== (instances.data[i] === 2 ? 1 : instances.data[i]))).toHaveLength(
    0,
  );
  expect(readObjects(ids[0]).map(({ bndbox }) => bndbox)).toEqual([
    { xmin: 51, ymin: 11, xmax: 100, ymax: 30 },
    { xmin: 201, ymin: 101, xmax: 230, ymax: 130 },
  ]);
  const tileImage = await decodeImage(files[`JPEGImages/${ids[0]}.jpg`]);
  expect(getPixel(tileImage, 400, 200)).toEqual([100, 100, 90, 255].map((value) => expect.closeTo(value, -0.8)));
  expect(files['labelmap.txt']).toBe('background:0,0,0::\nbuilding:128,0,0::\nignored:224,224,192::\n');
});

test('steps by the stride to the edge, and marks a cut building as truncated', async () => {
  const { ids, readObjects } = await exportVoc(collared, [[750, 10, 40, 20]]);
  expect(ids).toEqual(['test_000000_000256', 'test_000000_000512']);
  expect(ids.map((id) => readObjects(id)[0].truncated)).toEqual([1, 0]);
});

test('a 10 m square in degrees at 40° N is square in its tile', async () => {
  const image = createTestImage(
    generatePixels(300, 300, () => [9, 9, 9]),
    [100, 1e-6, 0, 40, 0, -1e-6],
    4326,
  );
  const { ids, readObjects } = await exportVoc(image, [[20, 20, 10 / 0.085394, 10 / 0.111035]]);
  const { xmin, xmax, ymin, ymax } = readObjects(ids[0])[0].bndbox;
  expect([xmax - xmin + 1, ymax - ymin + 1]).toEqual([117, 117]);
});

test('the plan has no tile whose buildings lie only in the collar, and keeps one with a single building pixel', async () => {
  const countPlanned = async (box) =>
    countTiles(await planTiles([{ image: collared, source: createTileSource(collared, [box]) }], TILING_DEFAULTS));
  expect(await countPlanned([5, 5, 20, 20])).toEqual({ train: 0, val: 0 });
  expect(await countPlanned([45, 5, 6, 1])).toEqual({ train: 1, val: 0 });
});

test('no ground is in both splits, and a large survey validates on about a tenth', async () => {
  const image = { ...plain, width: 9000, height: 7000 };
  const house = fc.tuple(fc.nat(8900), fc.nat(6900), fc.constant(100), fc.constant(80));
  const property = fc.asyncProperty(fc.array(house, { minLength: 150, maxLength: 300 }), async (boxes) => {
    // The second flight lies half over the first, and has its own idea of where to validate.
    const later = {
      ...image,
      placement: { ...image.placement, pixelToCrs: image.placement.pixelToCrs.with(0, 491200 + 409.6) },
    };
    const inputs = [image, later].map((one) => ({ image: one, source: createTileSource(one, boxes) }));
    const [first, second] = (await planTiles(inputs, TILING_DEFAULTS)).images;
    const tiles = [...first.tiles, ...second.tiles.map((tile) => ({ ...tile, x: tile.x + 4096 }))];
    const [train, val] = ['train', 'val'].map((name) => tiles.filter(({ split }) => split === name));
    expect(val.filter((a) => train.some((b) => Math.abs(a.x - b.x) < 512 && Math.abs(a.y - b.y) < 512))).toEqual([]);
    expect(Math.abs(first.tiles.filter(({ split }) => split === 'val').length / first.tiles.length - 0.1)).toBeLessThan(
      0.03,
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 10 });
});

const readMaskValues = (png, ...positions) => positions.map(([x, y]) => decode(png).data[y * decode(png).width + x]);

test('ground that is not trusted is void, and homesteads lie under their buildings', async () => {
  const boxes = [
    [100, 100, 40, 40, 'shell'],
    [90, 90, 100, 100, 'homestead'],
    [280, 100, 40, 40],
    [900, 100, 40, 40],
  ];
  const { files, ids } = await exportVoc(
    collared,
    boxes,
    { hasHomesteads: true },
    { trusted: toCrsBoxes(collared, [[0, 0, 256, 400]]) },
  );
  expect(ids).toEqual(['test_000000_000000']);
  expect(
    readMaskValues(files[`SegmentationClass/${ids[0]}.png`], [60, 60], [110, 110], [170, 170], [290, 110]),
  ).toEqual([0, 2, 3, 255]);
  expect(files['labels.txt']).toBe('background\nbuilding\nshell\nhomestead\n');
});

test('a flipped or rotated tile’s mask, box and position agree', async () => {
  const { files, ids, readObjects } = await exportVoc(collared, [[100, 20, 60, 30]], { augments: true });
  const { tiles } = JSON.parse(files['manifest.json']);
  expect(new Set(ids.map((id) => JSON.stringify(readObjects(id)[0].bndbox))).size).toBe(8);
  for (const { id, geoTransform } of tiles) {
    const { xmin, ymin, xmax, ymax } = readObjects(id)[0].bndbox;
    expect(
      readMaskValues(files[`SegmentationClass/${id}.png`], [xmin - 1, ymin - 1], [xmax - 1, ymax - 1], [xmax, ymax]),
    ).toEqual([1, 1, 0]);
    const centre = transformPoint(
      invertAffine(collared.placement.pixelToCrs),
      transformPoint(geoTransform, [(xmin - 1 + xmax) / 2, (ymin - 1 + ymax) / 2]),
    );
    expect(centre).toEqual([expect.closeTo(130, 4), expect.closeTo(35, 4)]);
  }
});

test('a fraction of empty tiles, at another resolution', async () => {
  const image = { ...plain, width: 20_000, height: 20_000 };
  const boxes = Array.from({ length: 200 }, (_, i) => [(i * 977) % 19_900, (i * 3301) % 19_900, 50, 50]);
  const options = { ...TILING_DEFAULTS, emptyFraction: 0.25, metresPerPixel: 0.2 };
  const [{ tiles, grid }] = (await planTiles([{ image, source: createTileSource(image, boxes) }], options)).images;
  expect(grid.width).toBeCloseTo(10_005, -1);
  expect(tiles.filter(({ objects }) => objects.length === 0).length / tiles.length).toBeCloseTo(0.25, 1);
});

test('a small survey does not validate on a tile that is mostly void', () => {
  const tiles = [0.17, 1, 1, 1, 1, 1].map((labelledFraction, i) => ({
    x: 512 * i,
    y: 0,
    labelledFraction,
    buildingCount: i ? 9 : 5,
  }));
  expect(splitByGround(tiles, 512).filter(({ split }) => split === 'val')).toMatchObject([{ labelledFraction: 1 }]);
});

test('void can be painted and cleared, and a building on it is exported', async () => {
  const { survey, commitEdit } = wrapSurvey(new Survey(collared.placement.crsToGround));
  const toGround = (box) => survey.toGround(toCrsBoxes(collared, [box])[0]);
  const createDot = (x, y, radius) => ({ path: [toGround([x, y, 1, 1])[0][0]], radius });
  commitEdit(editVoid, createDot(200, 200, 10), 'paint');
  commitEdit(editVoid, createDot(260, 200, 1), 'clear');
  commitEdit(setOutline, BUILDING_TARGET, toGround([180, 180, 40, 40]));
  const { files, ids } = await exportVoc(collared, [], {}, getTrustedLabels(survey, true));
  const mask = files[`SegmentationClass/${ids[0]}.png`];
  expect(readMaskValues(mask, [200, 200], [230, 200], [260, 200], [400, 200])).toEqual([1, 255, 0, 0]);
  expect(decode(mask).data.filter((value) => value === 1)).toHaveLength(1600);
});

test.each(['voc', 'coco', 'yolo'])('%s holds no typed value', async (format) => {
  const [polygon] = toCrsBoxes(collared, [[100, 100, 40, 40]]);
  const features = [{ polygon, attributes: { class: 'building', owner: 'Maria', ZJH: '11010519491231002X' } }];
  const { files } = await cutTiles(collared, { features }, {}, format);
  const text = Object.entries(files)
    .map(([path, content]) => path + Buffer.from(content).toString('latin1'))
    .join();
  expect(text).toContain('building');
  expect(text).not.toMatch(/Maria|11010519491231002X|ZJH/);
});

test('a format without void blacks out untrusted ground', async () => {
  const source = createTileSource(collared, [[100, 100, 40, 40]], {
    trusted: toCrsBoxes(collared, [[0, 0, 256, 400]]),
  });
  const { files } = await cutTiles(collared, source, {}, 'yolo');
  const tileImage = await decodeImage(files['images/train/test_000000_000000.jpg']);
  expect([getPixel(tileImage, 200, 200)[2], getPixel(tileImage, 400, 200)[2]]).toEqual([expect.closeTo(90, -0.8), 0]);
});

test('class names that a legend cannot tell apart stay distinct', async () => {
  const { files } = await exportVoc(collared, [
    [100, 100, 9, 9, 'a:b'],
    [120, 100, 9, 9, 'a,b'],
  ]);
  expect(files['labels.txt']).toBe('background\na_b\na_b_2\n');
});
