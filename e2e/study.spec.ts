import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { generateVillage } from '../src/sample/village.ts';
import { createGeoJson } from './support/editor.ts';
import { expect, test } from './support/test.ts';

const SMALL_RECIPE = '--pretrained none --freeze 4 --batch 1 --crop 32 --metres-per-pixel 0.5';
const ARGS = ['study', 'two.json', 'village.tif', '--val', 'village.tif', '--steps', '2', '-o', 'out'];

test('a study compares its rows, and trains a row again only when its labels change', async ({
  rooftrace,
  save,
  outputDirectory,
}) => {
  await save('village.tif', generateVillage(1280, 640).pixels);
  await save('village.buildings.geojson', createGeoJson([20, 20, 20, 20], [80, 20, 20, 20]));
  const rows = {
    FCN: `--network fcn ${SMALL_RECIPE}`,
    '<DANet>': `--network danet --shadows on --label-share 0.5 ${SMALL_RECIPE}`,
  };
  await save('two.json', JSON.stringify(rows));
  const first = await rooftrace(...ARGS);
  // ResNet-18 is known to have 11.2 million weights without its classifier, and to cost 9.5 GMAC at 512 pixels.
  expect(first.stdout, first.stderr).toMatch(/^FCN( +[\d.]+){4} +11\.5 +9\.6 .*\n<DANet> /m);
  expect(readFileSync(join(outputDirectory, 'out/two.html'), 'utf8')).toContain('&lt;DANet&gt;');

  const again = await rooftrace(...ARGS);
  expect(again.stdout).toBe(first.stdout);
  expect(again.stderr).not.toContain('Training');

  await save('two.json', JSON.stringify({ FCN: rows.FCN }));
  await save('village.buildings.geojson', createGeoJson([20, 20, 20, 20]));
  expect((await rooftrace(...ARGS)).stderr).toContain('Training');
});

test('an invalid row is refused before any training', async ({ rooftrace, save }) => {
  await save('two.json', JSON.stringify({ Good: '--network fcn', Bad: '--network vgg' }));
  expect(await rooftrace(...ARGS)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/in “Bad”.*'vgg' is invalid/),
  });
});

test('a split that the data lacks is refused before any training', async ({ rooftrace, save }) => {
  await save('village.tif', generateVillage(1280, 640).pixels);
  await save('village.buildings.geojson', createGeoJson([20, 20, 20, 20]));
  await save('two.json', JSON.stringify({ FCN: `--network fcn ${SMALL_RECIPE}` }));
  await rooftrace('export-voc', 'village.tif', '--labels', 'village.buildings.geojson', '-o', 'voc.zip');
  const { code, stderr } = await rooftrace(...ARGS, '--test', 'voc.zip', '--split', 'test');
  expect([code, stderr]).toEqual([1, expect.stringContaining('lists no tiles in test.txt')]);
  expect(stderr).not.toContain('Training');
});
