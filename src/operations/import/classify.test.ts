import { expect, test } from 'vitest';
import { classifyFiles } from './classify.ts';

const EMPTY = { mayBeDataset: false, image: [], layers: [], tables: [], projects: [], model: [] };

test.each([
  ['a.jpg a.jgw a.prj', { image: ['a.jpg', 'a.jgw', 'a.prj'] }],
  ['north.tif south-buildings.tif', { image: ['north.tif', 'south-buildings.tif'] }],
  ['a.tif m.png m.pgw', { image: ['a.tif'], layers: [['m.png', 'm.pgw']] }, { maskPaths: ['m.png'] }],
  ['ortho.img', { image: ['ortho.img'] }],
  ['<b>a</b>.tif', { image: ['<b>a</b>.tif'] }],
  ['readme.txt P.DBF P.SHP P.SHX ._P.SHP', { layers: [['P.SHP', 'P.SHX', 'P.DBF']] }],
  ['p.shp p.dbf log.txt gnss.csv', { layers: [['p.shp', 'p.dbf']], tables: ['gnss.csv'] }],
  ['a.homesteads.geojson a.geojson parcels.kml', { layers: [['a.geojson', 'a.homesteads.geojson'], ['parcels.kml']] }],
  ['j.jpg j.shp j.dbf j.prj', { image: ['j.jpg', 'j.prj'], layers: [['j.shp', 'j.dbf', 'j.prj']] }],
  ['a.gpkg-wal a.gpkg', { layers: [['a.gpkg', 'a.gpkg-wal']] }],
  ['a.tif points.txt README.txt', { image: ['a.tif'], tables: ['points.txt'] }],
  ['a.tif b.rooftrace c.rooftrace', { image: ['a.tif'], projects: ['b.rooftrace', 'c.rooftrace'] }],
  ['net.onnx weights.data', { model: ['net.onnx', 'weights.data'] }],
  ['graph.json shard1.bin', { model: ['graph.json', 'shard1.bin'] }],
  ['a.zip', { mayBeDataset: true, layers: [['a.zip']] }],
  ['1.tif 2.tif index.shp report.csv', { image: ['1.tif', '2.tif'] }, { isDirectory: true }],
  ['p.shp p.dbf', { layers: [['p.shp', 'p.dbf']] }, { isDirectory: true }],
  ['a.jgw', { error: { code: 'import.orphanSidecar', parameters: { fileName: 'a.jgw' } } }],
  ['p.prj p.dbf', { error: { code: 'shapefile.missingShp', parameters: { fileName: 'p.dbf' } } }],
  ['readme.txt', { error: { code: 'import.nothingToOpen', parameters: { fileName: 'readme.txt' } } }],
])('classifies %s', (paths, expected, options) => {
  expect(classifyFiles(paths.split(' '), options)).toEqual({ ...EMPTY, ...expected });
});
