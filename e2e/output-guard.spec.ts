import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import sharp from 'sharp';
import { toClosedRings } from '../src/geometry/polygon.ts';
import { generateVillage } from '../src/sample/village.ts';
import { unzipVoc } from './support/results.ts';
import { expect, ROOFTRACE, test } from './support/test.ts';

const village = generateVillage(1024, 512);

const createLabels = (getStatus) =>
  JSON.stringify({
    type: 'FeatureCollection',
    crs: { type: 'name', properties: { name: 'EPSG:32647' } },
    features: village.buildings.map((polygon, index) => ({
      type: 'Feature',
      properties: { status: getStatus(index) },
      geometry: { type: 'Polygon', coordinates: toClosedRings(polygon) },
    })),
  });

const readFiles = (directory) =>
  readdirSync(directory).map((name) => [name, readFileSync(join(directory, name), 'base64')]);

test.beforeEach(async ({ save }) => {
  await save('village.tif', village.pixels);
  for (const name of ['a.geojson', 'b.json'])
    await save(
      name,
      createLabels(() => 'accepted'),
    );
});

for (const [command, cause] of [
  ['train village.tif -o village.tif', 'resolves to the input file'],
  ['evaluate village.tif --labels b.json -o b.json', 'resolves to the input file'],
  ['compare a.geojson --earlier a.geojson --covered b.json -o b.json', 'resolves to the input file'],
  ['convert a.geojson -o photo.shp', '“photo.prj” is also a sidecar of “photo.jpg”'],
  ['convert damaged.geojson -o damaged.geojson', 'resolves to the input file'],
  ['join damaged.geojson --table b.csv --on id -o b.csv', 'resolves to the input file'],
  ['convert a.geojson -o roads.gpkg', 'would delete its layers roads'],
  ['segment village.tif -o roads.gpkg', 'would delete its layers roads'],
]) {
  test(`refuses before any work: ${command}`, async ({ rooftrace, save, outputDirectory }) => {
    for (const name of ['photo.jpg', 'photo.jgw', 'photo.prj', 'damaged.geojson', 'b.csv']) await save(name, 'content');
    const database = new DatabaseSync(join(outputDirectory, 'roads.gpkg'));
    database.exec('CREATE TABLE roads (id)');
    database.close();
    const before = readFiles(outputDirectory);
    const { code, stderr } = await rooftrace(...command.split(' '));
    expect([code, stderr]).toEqual([1, expect.stringContaining(cause)]);
    expect(stderr).not.toMatch(/Detecting|Training/);
    expect(readFiles(outputDirectory)).toEqual(before);
  });
}

for (const [signal, exitCode] of [
  ['SIGINT', 130],
  ['SIGHUP', 129],
]) {
  test(`${signal} leaves no partial file`, async ({ outputDirectory }) => {
    const before = readdirSync(outputDirectory);
    const args = 'export-voc village.tif --labels a.geojson --size 256 --stride 16 -o out.zip'.split(' ');
    const child = spawn(process.execPath, [ROOFTRACE, ...args], { cwd: outputDirectory });
    await expect.poll(() => readdirSync(outputDirectory).length, { intervals: [20] }).toBeGreaterThan(before.length);
    child.kill(signal);
    expect(await once(child, 'exit')).toEqual([exitCode, null]);
    expect(readdirSync(outputDirectory)).toEqual(before);
  });
}

test('an unchecked suggestion is a label only with --trust-all', async ({ rooftrace, save, outputDirectory }) => {
  await save(
    'unchecked.geojson',
    createLabels(() => 'suggested'),
  );
  await save(
    'mixed.geojson',
    createLabels((index) => (index % 2 ? 'suggested' : 'accepted')),
  );
  const exportVoc = (...args) =>
    rooftrace('export-voc', 'village.tif', '-o', 'out.zip', '--size', '1024', '--labels', ...args);
  const countBuildingPixels = async (...args) => {
    expect(await exportVoc(...args)).toMatchObject({ code: 0 });
    const files = await unzipVoc(readFileSync(join(outputDirectory, 'out.zip')));
    const mask = sharp(files['SegmentationClass/village_000000_000000.png']).extractChannel(0);
    const reds = await mask.raw().toBuffer();
    return { building: reds.filter((red) => red === 128).length, background: reds.filter((red) => red === 0).length };
  };
  expect(await exportVoc('unchecked.geojson', '--area', 'a.geojson')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--trust-all'),
  });
  const trusted = await countBuildingPixels('unchecked.geojson', '--trust-all');
  const mixed = await countBuildingPixels('mixed.geojson');
  expect(mixed.building).toBeLessThan(0.8 * trusted.building);
  expect(mixed.background).toBe(trusted.background);
});
