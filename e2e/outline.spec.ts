import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { getInteriorPoint } from '../src/geometry/polygon.ts';
import { generateVillage } from '../src/sample/village.ts';
import { computeBestIous } from './support/results.ts';
import { expect, test } from './support/test.ts';

const { pixels, buildings } = generateVillage(640, 480);
const roofs = buildings.slice(0, 2);
const positions = roofs.map(getInteriorPoint);

test('the app and the command line outline the roof at each point', async ({
  app,
  page,
  save,
  rooftrace,
  outputDirectory,
}) => {
  await app.open(await save('village.tif', pixels));
  await page.keyboard.press('Y');
  await app.click(...positions);
  await expect(app.count).toHaveText('2');
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(app.count).toHaveText('1');
  await page.keyboard.press('ControlOrMeta+Y');
  expect(Math.min(...computeBestIous(roofs, await app.getFeatures()))).toBeGreaterThan(0.75);

  const rows = [...positions, positions[0]].map((position, index) => `P${index + 1},${position}`);
  await save('points.csv', ['name,easting,northing', ...rows].join('\n'));
  const { code, stderr } = await rooftrace('outline', 'village.tif', '--points', 'points.csv', '-o', 'roofs.geojson');
  expect({ code, stderr }).toEqual({ code: 0, stderr: expect.stringContaining('another point outlines: P3.') });
  const { features } = JSON.parse(readFileSync(join(outputDirectory, 'roofs.geojson'), 'utf8'));
  expect(features.map(({ properties }) => properties.name)).toEqual(['P1', 'P2']);
  expect(Math.min(...computeBestIous(roofs, features))).toBeGreaterThan(0.75);
});
