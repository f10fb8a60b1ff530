import { encode } from 'fast-png';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { invertAffine, transformRings } from '../../geo/affine.ts';
import { getArea, getBounds } from '../../geometry/polygon.ts';
import { openOrthophoto } from '../../raster/orthophoto.ts';
import { placeLayers } from '../vector/place.ts';
import { parseLabelMeLayer } from './read.ts';

const createBox = (label, x, y, side, others) => ({
  label,
  shape_type: 'rectangle',
  points: [
    [x, y],
    [x + side, y + side],
  ],
  ...others,
});

const listAreas = ({ features }) => features.map(({ polygon }) => getArea(polygon));

test('an AI mask is traced inside its box', async () => {
  const mask = encode({ width: 4, height: 4, channels: 1, data: new Uint8Array(16).fill(1, 4) }).toBase64();
  const { features } = await parseLabelMeLayer({
    shapes: [createBox('building', 10, 20, 3, { shape_type: 'mask', mask })],
  });
  expect(features.map(({ polygon }) => getBounds(polygon[0]))).toEqual([{ minX: 10, minY: 21, maxX: 14, maxY: 24 }]);
});

test('_background_ erases earlier shapes only, and __ignore__ is void', async () => {
  const layer = await parseLabelMeLayer({
    shapes: [
      createBox('building', 0, 0, 10),
      createBox('_background_', 2, 2, 6),
      createBox('building', 4, 4, 2),
      createBox('__ignore__', 20, 0, 5),
    ],
  });
  expect([listAreas(layer), layer.ignored.map(getArea)]).toEqual([[64, 4], [25]]);
});

test('shapes with one label and group_id are one feature, and other classes are not buildings', async () => {
  const { features, buildingClasses } = await parseLabelMeLayer({
    shapes: [
      createBox('building', 0, 0, 5, { group_id: 0 }),
      createBox('tree', 5, 0, 5, { group_id: 0 }),
      createBox('building', 10, 0, 5, { group_id: 0 }),
    ],
  });
  expect([features.map(({ group }) => group), buildingClasses]).toEqual([[0, 0, undefined], ['building']]);
});

test.each([1, 2, 3, 4, 5, 6, 7, 8])(
  'labels on a JPEG with Exif orientation %i land on the stored pixels',
  async (orientation) => {
    const raw = { width: 64, height: 32, channels: 1 };
    const isRoof = (_, i) => (i % 64 >= 8 && i % 64 < 16 && i >> 6 < 8 ? 200 : 60);
    const jpeg = await sharp(Uint8Array.from({ length: 64 * 32 }, isRoof), { raw })
      .withMetadata({ orientation })
      .jpeg()
      .toBuffer();
    const { data, info } = await sharp(jpeg).autoOrient().greyscale().raw().toBuffer({ resolveWithObject: true });
    const corner = data.findIndex((level) => level > 128);
    const shapes = [createBox('building', corner % info.width, Math.floor(corner / info.width), 8)];
    const layer = await parseLabelMeLayer({ shapes, imageWidth: info.width, imageHeight: info.height });

    const image = await openOrthophoto({ files: [new File([jpeg], 'a.jpg')], given: { pixelSize: 1 } });
    const [{ polygon }] = placeLayers({ fileName: 'a.json', layers: [layer] }, { image }).layers[0].features;
    const [ring] = transformRings(invertAffine(image.placement.pixelToCrs), polygon);
    expect(Object.values(getBounds(ring))).toEqual([8, 0, 16, 8].map((value) => expect.closeTo(value)));
  },
);
