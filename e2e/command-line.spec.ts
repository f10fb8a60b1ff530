import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { containsPoint, createRectangle, getInteriorPoint, toClosedRings } from '../src/geometry/polygon.ts';
import { generateVillage, PIXEL_TO_CRS } from '../src/sample/village.ts';
import { computeBestIous, getFeaturePolygon, unzipVoc } from './support/results.ts';
import { expect, test } from './support/test.ts';

const village = generateVillage(1536, 640);
const labels = JSON.stringify({
  type: 'MultiPolygon',
  crs: { properties: { name: 'EPSG:32647' } },
  coordinates: village.buildings.map(toClosedRings),
});

test.beforeEach(async ({ save }) => {
  await save('village.tif', village.pixels);
  await save('village.buildings.geojson', labels);
});

test('info', async ({ rooftrace }) => {
  expect(JSON.parse((await rooftrace('info', 'village.tif', '--json', '--stats')).stdout)).toMatchObject({
    width: 1536,
    height: 640,
    geoTransform: PIXEL_TO_CRS,
    crs: 'EPSG:32647',
    centreLonLat: [expect.closeTo(98.91, 2), expect.closeTo(28.5, 2)],
    metresPerPixel: expect.closeTo(0.10004, 5),
    validFraction: 1,
  });
});

test('segment gives the buildings that the app gives', async ({ app, page, rooftrace, outputDirectory }) => {
  expect(await rooftrace('segment', 'village.tif', '--model', 'fast', '-o', 'out.geojson')).toMatchObject({ code: 0 });
  const { features } = JSON.parse(readFileSync(join(outputDirectory, 'out.geojson')));
  expect(computeBestIous(village.buildings, features).filter((iou) => iou < 0.7)).toEqual([]);

  await page.goto('?device=cpu&model=fast');
  await app.open(join(outputDirectory, 'village.tif'));
  await app.detect();
  const inApp = await app.getFeatures();
  expect(inApp).toHaveLength(features.length);
  expect(Math.min(...computeBestIous(features.map(getFeaturePolygon), inApp))).toBeGreaterThan(0.9999);
});

test('export-voc writes the same files to a zip and to a folder', async ({ rooftrace, outputDirectory }) => {
  for (const output of ['out.zip', 'out']) {
    await rooftrace('export-voc', 'village.tif', '--labels', 'village.buildings.geojson', '-o', output);
  }
  const files = await unzipVoc(readFileSync(join(outputDirectory, 'out.zip')));
  expect(Object.keys(files)).toContain('SegmentationClass/village_000000_000000.png');
  for (const [path, bytes] of Object.entries(files)) {
    expect(bytes.equals(readFileSync(join(outputDirectory, 'out/VOCdevkit/VOC2012', path))), path).toBe(true);
  }
});

test('segment keeps to an area, and evaluate scores its file as it scores the model', async ({
  rooftrace,
  save,
  outputDirectory,
}) => {
  const west = [createRectangle(PIXEL_TO_CRS[0], PIXEL_TO_CRS[3] - 64, 70, 64)];
  await save('west.geojson', JSON.stringify({ ...JSON.parse(labels), coordinates: [toClosedRings(west)] }));
  const segment = async (...words) => (await rooftrace('segment', 'village.tif', '--model', 'fast', ...words)).stdout;
  const inWest = village.buildings.filter((polygon) => containsPoint(west, getInteriorPoint(polygon))).length;
  expect(await segment('--area', 'west.geojson', '-o', 'west.gpkg')).toContain(`Wrote ${inWest} buildings`);

  await rooftrace('segment', 'village.tif', '-o', 'all.shp');
  const evaluated = async (...words) =>
    JSON.parse((await rooftrace('evaluate', 'village.tif', '--json', ...words)).stdout);
  const ofModel = await evaluated('--against', 'west.gpkg', '-o', 'report.html');
  expect(ofModel).toMatchObject({
    meanIou: expect.closeTo((await evaluated('--found', 'all.shp')).meanIou, 6),
    against: { pairs: 2 },
  });
  expect(ofModel.meanIou).toBeGreaterThan(Math.max(0.8, ofModel.against.meanIou));
  expect(readFileSync(join(outputDirectory, 'report.html'), 'utf8')).toContain('Precision against recall');
});

test('compare finds what has changed, across two CRSs', async ({ rooftrace, save, outputDirectory }) => {
  await save(
    'fewer.geojson',
    JSON.stringify({ ...JSON.parse(labels), coordinates: village.buildings.slice(1).map(toClosedRings) }),
  );
  await rooftrace('convert', 'fewer.geojson', '-o', 'earlier.zip', '--to-crs', 'EPSG:4542');
  const compared = await rooftrace(
    'compare',
    'village.buildings.geojson',
    '--earlier',
    'earlier.zip',
    '--covered',
    'village.tif',
    '-o',
    'out.csv',
  );
  expect(compared.stdout).toContain('Wrote 1 suspected cases');
  const changes = readFileSync(join(outputDirectory, 'out.csv'), 'utf8').match(/^[a-z]+(?=,)/gm);
  expect(changes).toEqual(['new', ...village.buildings.slice(1).map(() => 'unchanged')]);
});

for (const [command, cause] of [
  ['info village.buildings.geojson', '“village.buildings.geojson” is not an image'],
  ['segment missing.tif -o out.geojson', '“missing.tif” does not exist'],
  ['segment village.tif -o out.docx', '“out.docx” is not in a vector format'],
  ['segment village.tif -o nowhere/out.geojson', 'its directory does not exist'],
  ['segment village.tif -o out.geojson --model village.tif', '“village.tif” is not a Rooftrace model'],
  ['export-voc village.tif --labels empty.geojson -o out.zip', 'No building lies on “village.tif”'],
  ['export-voc village.tif --labels empty.geojson -o out --size 1e9', 'from 32 to 4096'],
  ['export-voc village.tif --labels village.buildings.geojson -o .', 'is not an empty directory'],
  ['deshadow village.tif -o ./village.tif', 'resolves to the input file'],
  ['deshadow village.tif -o a.tif --mask a.tif', 'specified for two outputs'],
  ['convert village.buildings.geojson -o village.buildings.geojson', 'resolves to the input file'],
  ['convert village.buildings.geojson -o out.tif', 'add --image'],
  ['convert village.buildings.geojson -o out.gpkg --to-crs 2342', 'Pass it as --shift'],
  ['compare village.buildings.geojson -o out.csv', 'as --parcels or --earlier'],
  ['train village.tif -o out.safetensors --patience 2', 'needs --val'],
  ['sgement village.tif', "unknown command 'sgement'"],
]) {
  test(`fails with the cause and writes nothing: ${command}`, async ({ rooftrace, save, outputDirectory }) => {
    await save('empty.geojson', '{"type": "FeatureCollection", "features": []}');
    const before = readdirSync(outputDirectory);
    expect(await rooftrace(...command.split(' '))).toEqual({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining(cause),
    });
    expect(readdirSync(outputDirectory)).toEqual(before);
  });
}
