import { expect, test } from 'vitest';
import { LOCAL_GRID } from '../../geo/crs.ts';
import { createBlobSource } from '../../platform/files.ts';
import { createOrthophoto, generatePixels } from '../../raster/image.fixture.ts';
import { alignProject } from './align.ts';
import { readProject } from './read.ts';
import { writeProject } from './write.ts';

const VERSION_1 = `{"format":"rooftrace-project","version":1,
"image":{"id":"abc","name":"村.tif","width":300,"height":300,"placement":{
  "crs":{"name":"EPSG:32647","definition":"+proj=utm +zone=47 +datum=WGS84"},"pixelToCrs":[491200,0.1,0,3152400,0,-0.1],
  "crsToGround":[-491200,1,0,-3152400,0,1],"centreLonLat":[98.91,28.5]}},
"lastIds":{"buildings":9,"homesteads":1},
"settings":{"classes":[{"name":"房屋","colour":"#22e0f0"}],"fields":["owner"],"minConfidence":null,"modelConfidence":0.7,"minArea":4,
  "workArea":[],"reviewed":[[[[491200,3152400],[491230,3152400],[491230,3152370]]]],"ignored":[],
  "points":[{"name":"P1","at":[491201,3152399]}],"references":[],"datumShift":null,"detection":null},
"shapes":[{"layer":"buildings","id":4,"polygon":[[[491201,3152399],[491209,3152399],[491209,3152391]]],
  "status":"accepted","confidence":0.8,"className":"房屋","attributes":{"owner":"张三"}}]}`;

const read = (text) => readProject(createBlobSource(new File([text], 'a.rooftrace')));
const createImage = (id, x) => ({
  ...createOrthophoto(
    generatePixels(300, 300, () => {}),
    [x, 0.1, 0, 3152400, 0, -0.1],
  ),
  id,
});

test('a version 1 file migrates whole, to the same ids each time', async () => {
  const { image, shapes, lastIds, settings } = JSON.parse(VERSION_1);
  const project = await read(`\uFEFF${VERSION_1}`);
  expect(project).toMatchObject({
    image,
    content: {
      shapes: [{ ...shapes[0], id: expect.any(Number), number: 4, revision: 0 }],
      lastNumbers: lastIds,
      settings: { ...settings, fields: [{ name: 'owner', type: 'text' }] },
    },
  });
  expect(await read(VERSION_1)).toEqual(project);
  expect(await read(await writeProject(project).text())).toEqual(project);
});

test('a detected roof migrates to the same id in two diverged copies, and two drawn roofs do not', async () => {
  const getIds = (confidence) =>
    Promise.all(
      [VERSION_1, VERSION_1.replace('491209,3152391', '491210,3152391')].map(
        async (text) =>
          (await read(text.replace('"confidence":0.8', `"confidence":${confidence}`))).content.shapes[0].id,
      ),
    );
  expect([new Set(await getIds(0.812345)).size, new Set(await getIds(null)).size]).toEqual([1, 2]);
});

test('migration types the fields and keeps values that do not fit', async () => {
  const attributes = { storeys: 'two', permit: 120.5, code: '007' };
  const { content } = await read(
    VERSION_1.replace('["owner"]', '["storeys","permit","code"]').replace(
      '{"owner":"张三"}',
      JSON.stringify(attributes),
    ),
  );
  expect(content.settings.fields.map(({ type }) => type)).toEqual(['integer', 'decimal', 'text']);
  expect(content.shapes[0].attributes).toEqual(attributes);
});

test.each([
  [VERSION_1.slice(0, -9), 'project.damaged', ''],
  [VERSION_1.replace('"version":1', '"version":3'), 'project.newerVersion', ''],
  [VERSION_1.replace('"accepted"', '"fine"'), 'project.damaged', 'shapes: 0: status'],
  [VERSION_1.replace('#22e0f0', 'url(x)'), 'project.damaged', 'settings: classes'],
  ['{"type":"FeatureCollection"}', 'project.wrongFormat', ''],
])('readProject rejects an invalid file: %#', (text, code, detail) =>
  expect(read(text)).rejects.toMatchObject({ code, message: expect.stringContaining(detail) }),
);

test('a corrected georeference moves traced outlines but not GNSS points; another image moves neither', async () => {
  const project = await read(VERSION_1);
  const summarize = (image) => {
    const { shapes, settings } = alignProject(project, image);
    return [shapes[0].polygon[0][0][0], settings.points[0].at[0], settings.reviewed.length];
  };
  expect(summarize(createImage('abc', 491210))).toEqual([expect.closeTo(491211, 6), 491201, 1]);
  expect(summarize(createImage('other', 491210))).toEqual([491201, 491201, 0]);
  expect(() => summarize(createImage('other', 499000))).toThrow(
    expect.objectContaining({ code: 'project.otherGround' }),
  );
});

test('correcting a world file that has no CRS leaves GNSS points where they were surveyed', async () => {
  const project = await read(VERSION_1.replace(/"crs":\{.*?\}/, `"crs":${JSON.stringify(LOCAL_GRID)}`));
  const { shapes, settings } = alignProject(project, createImage('abc', 491210));
  expect([shapes[0].polygon[0][0][0], settings.points[0].at[0]]).toEqual([expect.closeTo(491211, 6), 491201]);
});
