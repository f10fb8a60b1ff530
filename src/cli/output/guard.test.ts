import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { beforeEach, expect, test, vi } from 'vitest';
import { checkGeoPackageReplaceable } from './geopackage.ts';
import { guardOutput } from './guard.ts';

vi.mock('node:fs', { spy: true });
const { renameSync } = await vi.importActual('node:fs');

let directory = '';
beforeEach(() => {
  directory = fs.mkdtempSync(join(tmpdir(), 'rooftrace-'));
  vi.mocked(fs.renameSync).mockImplementation(renameSync);
  return () => fs.rmSync(directory, { recursive: true });
});

const getPath = (name) => join(directory, name);
const createFiles = (...names) => names.map((name) => fs.writeFileSync(getPath(name), 'old'));
const readFiles = () =>
  Object.fromEntries(fs.readdirSync(directory).map((name) => [name, fs.readFileSync(getPath(name), 'utf8')]));
const guard = ([name, ...otherNames], ...inputs) =>
  guardOutput(getPath(name), { inputs: inputs.map(getPath), otherPaths: otherNames.map(getPath) });
const writeOutputs = async (names, ...inputs) =>
  (await guard(names, ...inputs)).writeFiles(names.map((name) => [getPath(name), 'new']));

const SHAPEFILE = ['a.shp', 'a.dbf', 'a.prj'];

test('an input is refused as the output, also through links, as a sidecar and in an input directory', async () => {
  createFiles('a.tif', 'a.tfw');
  fs.symlinkSync(getPath('a.tif'), getPath('symbolic.tif'));
  fs.linkSync(getPath('a.tif'), getPath('hard.tif'));
  for (const output of ['a.tif', 'symbolic.tif', 'hard.tif', 'a.tfw']) {
    for (const input of ['a.tif', 'symbolic.tif']) {
      await expect(guard([output], input)).rejects.toMatchObject({ code: 'output.isInput' });
    }
  }
  await expect(guard(['a.tif'], '.')).rejects.toMatchObject({ code: 'output.isInInputDirectory' });
});

test.each([
  [['a.jpg', 'a.jgw', 'a.prj']],
  [['a.jpg', 'a.jgw']],
  [['a.tif', 'a.prj']],
  [['a.tif', 'a.tfw', 'a.prj', 'a.shp']],
])('a Shapefile is refused where its .prj would georeference an image: %j', async (names) => {
  createFiles(...names);
  await expect(guard(SHAPEFILE)).rejects.toMatchObject({
    code: 'output.isSidecar',
    parameters: { path: getPath('a.prj'), ownerPath: getPath(names[0]) },
  });
});

test('a Shapefile can be written twice beside a GeoTIFF of the same stem', async () => {
  createFiles('a.tif');
  await writeOutputs(SHAPEFILE, 'a.tif');
  await writeOutputs(SHAPEFILE, 'a.tif');
  expect(readFiles()).toEqual({ 'a.tif': 'old', 'a.shp': 'new', 'a.dbf': 'new', 'a.prj': 'new' });
});

test('stale sidecars are deleted, and those of other files are kept', async () => {
  createFiles('a.tif', 'a.tif.aux.xml', 'a.tif.ovr', 'a.tfw', 'a.shp', 'a.prj', 'b.tif.ovr');
  await writeOutputs(['a.tif']);
  expect(readFiles()).toEqual({ 'a.tif': 'new', 'a.shp': 'old', 'a.prj': 'old', 'b.tif.ovr': 'old' });
});

test('replacing a file keeps its mode and a symbolic link to it', async () => {
  createFiles('a.csv');
  fs.chmodSync(getPath('a.csv'), 0o600);
  fs.symlinkSync(getPath('a.csv'), getPath('link.csv'));
  await writeOutputs(['link.csv']);
  expect(readFiles()).toEqual({ 'a.csv': 'new', 'link.csv': 'new' });
  expect(fs.statSync(getPath('a.csv')).mode & 0o777).toBe(0o600);
});

test.each([/a\.dbf$/, /a\.dbf\.\d+\.partial$/])('a failed rename of %s restores every part', async (pattern) => {
  createFiles(...SHAPEFILE, 'a.qix');
  const before = readFiles();
  vi.mocked(fs.renameSync).mockImplementation((from, to) => {
    if (!pattern.test(from)) return renameSync(from, to);
    throw Object.assign(new Error(`EBUSY: resource busy or locked, rename '${from}'`), { syscall: 'rename' });
  });
  await expect(writeOutputs(SHAPEFILE)).rejects.toMatchObject({
    code: 'output.writeFailed',
    parameters: { path: getPath('a.dbf'), detail: 'EBUSY: resource busy or locked' },
  });
  expect(readFiles()).toEqual(before);
});

test('a rerun deletes the leftovers of dead processes only', async () => {
  const deadPid = spawnSync(process.execPath, ['--version']).pid;
  const keptNames = [`a.dbf.${process.ppid}.partial`, `b.shp.${deadPid}.partial`];
  createFiles(`a.dbf.${deadPid}.partial`, `a.shp.${deadPid}.replaced`, ...keptNames);
  await writeOutputs(SHAPEFILE);
  expect(Object.keys(readFiles()).sort()).toEqual([...SHAPEFILE, ...keptNames].sort());
});

test('a GeoPackage is replaceable only if it is closed and has no other layer', async () => {
  const path = getPath('a #1.gpkg');
  const database = new DatabaseSync(path);
  database.exec('PRAGMA journal_mode = WAL');
  for (const name of ['gpkg_contents', 'rtree_roads_geom', 'buildings', 'roads']) {
    database.exec(`CREATE TABLE ${name} (id)`);
  }
  const check = (...layerNames) => checkGeoPackageReplaceable(path, layerNames);
  await expect(check('buildings', 'roads')).rejects.toMatchObject({ code: 'output.geoPackageInUse' });
  database.close();
  await expect(check('buildings')).rejects.toMatchObject({ parameters: { layerNames: ['roads'] } });
  await check('buildings', 'roads');
  expect(fs.readdirSync(directory)).toEqual(['a #1.gpkg']);
});
