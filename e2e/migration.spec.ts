import { createWriteStream } from 'node:fs';
import { Writable } from 'node:stream';
import sharp from 'sharp';
import { writeZip } from '../src/formats/file-sink.ts';
import { encodePaletteMask } from '../src/formats/voc/write-mask.ts';
import { createMask } from '../src/geometry/rasterise.ts';
import { createBlobSource } from '../src/platform/files.ts';
import { computeFingerprint } from '../src/raster/fingerprint.ts';
import { createVillageFile, PIXEL_TO_CRS } from '../src/sample/village.ts';
import { openWithBuildings, parsePositions, pixels } from './support/editor.ts';
import { expect, test } from './support/test.ts';

const createShape = (layer, id, x, status, attributes) => ({
  layer,
  id,
  polygon: [parsePositions(`${x} 20, ${x + 10} 20, ${x + 10} 28, ${x} 28`)],
  status,
  confidence: status === 'accepted' ? null : 0.75,
  className: layer === 'buildings' ? '房屋' : 'homestead',
  attributes,
});

/** Replaces the database with version 2's, and opens the app. */
async function storeVersion2Survey(page, imageFiles, record, parts) {
  // A page of the same origin that does not hold the database open.
  await page.goto('icon.svg');
  await page.evaluate(
    (stored) =>
      new Promise((resolve) => {
        indexedDB.deleteDatabase('rooftrace');
        const request = indexedDB.open('rooftrace', 2);
        request.onupgradeneeded = () => {
          request.result.createObjectStore('surveys').put(stored.record, stored.imageId);
          const store = request.result.createObjectStore('parts');
          for (const [key, value] of stored.parts) store.put(value, [stored.imageId, ...key]);
        };
        request.onsuccess = () => resolve(request.result.close());
      }),
    { imageId: await computeFingerprint(imageFiles.map((file) => createBlobSource(file))), record, parts },
  );
  await page.goto('.');
}

test('a survey stored in version 2 opens whole, and later edits are stored', async ({ app, page, save }) => {
  const shapes = [
    createShape('buildings', 2, 20, 'accepted', { owner: '张三', storeys: 'two', code: '007' }),
    createShape('buildings', 3, 40, 'rejected', {}),
    createShape('buildings', 300, 60, 'suggested', {}),
    createShape('homesteads', 2, 20, 'accepted', { storeys: 2 }),
  ];
  const settings = {
    classes: [{ name: '房屋', colour: '#112233' }],
    fields: ['owner', 'storeys', 'code'],
    reviewed: [shapes[0].polygon],
    points: [{ name: 'P1', at: parsePositions('5 5')[0] }],
  };
  const record = {
    imageName: 'village.tif',
    lastIds: { buildings: 301, homesteads: 2 },
    pixelToCrs: PIXEL_TO_CRS,
    count: 2,
    savedAt: 1,
  };
  const parts = [
    [['buildings', 0], shapes.slice(0, 2)],
    [['buildings', 1], [shapes[2]]],
    [['homesteads', 0], [shapes[3]]],
    ...Object.entries(settings).map(([name, value]) => [['settings', name], value]),
  ];
  await storeVersion2Survey(page, [createVillageFile(pixels)], record, parts);
  await openWithBuildings({ app, save });
  expect(await app.getProject()).toMatchObject({
    shapes: shapes.map(({ id, ...shape }) => ({ ...shape, number: id })),
    lastNumbers: record.lastIds,
    settings: { ...settings, fields: settings.fields.map((name) => ({ name })) },
  });
  await app.click(...parsePositions('65 24'));
  await page.keyboard.press('A');
  const edited = await app.getProject();
  await page.reload();
  await openWithBuildings({ app, save });
  expect([await app.getProject(), edited.shapes[2].status]).toEqual([edited, 'accepted']);
});

/** What version 0.2.0 stored for a dataset of three tiles of 128 pixels, after an owner was typed. */
const MOSAIC_SURVEY = JSON.parse(`{
  "record": {"imageName":"tiles-25cm","lastIds":{"buildings":3,"homesteads":0},"count":3,"savedAt":1799383932542,
    "pixelToCrs":[0,0.25,0,80,0,-0.25],"given":{"pixelSize":0.25}},
  "parts": [
    [["buildings",0],[
      {"layer":"buildings","id":1,"polygon":[[[15,67],[5,67],[5,75],[15,75]]],"status":"accepted","confidence":null,"className":"building","attributes":{"owner":"张三"}},
      {"layer":"buildings","id":2,"polygon":[[[57.5,67],[47.5,67],[47.5,75],[57.5,75]]],"status":"accepted","confidence":null,"className":"building","attributes":{}},
      {"layer":"buildings","id":3,"polygon":[[[20,27],[10,27],[10,35],[20,35]]],"status":"accepted","confidence":null,"className":"building","attributes":{}}]],
    [["settings","classes"],[{"name":"building","colour":"#22e0f0"},{"name":"under construction","colour":"#f783ff"}]],
    [["settings","fields"],["owner","use","storeys","note"]],
    [["settings","ignored"],[]],
    [["settings","modelConfidence"],0],
    [["settings","points"],[]],
    [["settings","references"],[]],
    [["settings","reviewed"],[[[[0,80],[72,80],[72,8],[0,8]]]]]
  ]
}`);

test('a dataset’s survey from version 0.2 opens whole on its mosaic, also under another name', async ({
  app,
  page,
}, testInfo) => {
  const encodeTile = (background) =>
    sharp({ create: { width: 128, height: 128, channels: 3, background } })
      .jpeg()
      .toBuffer();
  const jpegs = await Promise.all(['#c00', '#0c0', '#00c'].map(encodeTile));
  const path = testInfo.outputPath('renamed-25cm.zip');
  await writeZip(Writable.toWeb(createWriteStream(path)), async (sink) => {
    for (const [i, jpeg] of jpegs.entries()) {
      await sink(`JPEGImages/${i}.jpg`, jpeg);
      await sink(`SegmentationClass/${i}.png`, encodePaletteMask(createMask(128, 128)));
    }
  });
  const { record, parts } = MOSAIC_SURVEY;
  await storeVersion2Survey(
    page,
    jpegs.map((jpeg) => new File([jpeg], 'tile.jpg')),
    record,
    parts,
  );

  page.once('dialog', (dialog) => dialog.dismiss());
  await app.open(path);
  await expect(page.getByTestId('tile-count')).toHaveText('3 of 3 tiles, 0 checked');

  await page.reload();
  page.once('dialog', (dialog) => dialog.accept());
  await app.open(path);
  await expect(app.count).toHaveText('3');
  expect(await app.getProject()).toMatchObject({
    image: { width: 288, height: 288, placement: { pixelToCrs: record.pixelToCrs } },
    shapes: parts[0][1].map(({ id, ...shape }) => ({ ...shape, number: id })),
    settings: { reviewed: parts.at(-1)[1] },
  });
});
