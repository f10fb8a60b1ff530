import { mkdtempDisposableSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, test } from 'vitest';
import { getArea } from '../../geometry/polygon.ts';
import { createFile, readFeatures, writeFiles } from '../vector/vector.fixture.ts';
import { decodeGeometry } from './wkb.ts';

test('committed edits in the write-ahead log are read, and a missing log is reported', async () => {
  using directory = mkdtempDisposableSync(join(tmpdir(), 'rooftrace-'));
  const path = join(directory.path, 'a.gpkg');
  writeFileSync(path, await (await writeFiles('.gpkg'))[0].bytes());
  using editor = new DatabaseSync(path);
  editor.exec(`PRAGMA journal_mode = WAL; UPDATE buildings SET owner = '李四'; UPDATE buildings SET code = hex(zeroblob(9000));
    PRAGMA cache_size = 1; BEGIN; UPDATE buildings SET owner = hex(zeroblob(90000))`);
  const [database, log] = ['', '-wal'].map((suffix) => createFile(readFileSync(path + suffix), `a.gpkg${suffix}`));
  expect((await readFeatures([database, log]))[0].attributes).toMatchObject({
    owner: '李四',
    code: '0'.repeat(18_000),
  });
  const codes = [];
  await readFeatures([database], { onWarning: ({ code }) => codes.push(code) });
  expect(codes).toEqual(['geopackage.missingLog']);
});

const encodeInteger = (value) => new Uint8Array(Uint32Array.of(value).buffer);
const encodeList = (type, items) =>
  Buffer.concat([Uint8Array.of(1), encodeInteger(type), encodeInteger(items.length), ...items]);
const encodeCurve = (type, ...points) =>
  encodeList(
    type,
    points.map((point) => new Uint8Array(Float64Array.from(point).buffer)),
  );
const SQUARE = encodeCurve(2, [0, 0], [5, 0], [5, 5], [0, 5], [0, 0]);
const SQUARE_SURFACE = encodeList(10, [SQUARE]);

test.each([
  ['a CurvePolygon of lines', SQUARE_SURFACE, [25]],
  ['a circle of one arc', encodeList(10, [encodeCurve(8, [0, 0], [6, 0], [0, 0])]), [28.27]],
  [
    'a clockwise circle of two arcs',
    encodeList(10, [encodeCurve(8, [0, 0], [3, 3], [6, 0], [3, -3], [0, 0])]),
    [28.27],
  ],
  [
    'a MultiSurface of a CompoundCurve',
    encodeList(12, [
      encodeList(10, [encodeList(9, [encodeCurve(2, [0, 0], [6, 0]), encodeCurve(8, [6, 0], [3, 3], [0, 0])])]),
    ]),
    [14.14],
  ],
  ['a GeometryCollection with a line', encodeList(7, [SQUARE, SQUARE_SURFACE]), [25]],
  ['a line', SQUARE, []],
])('decodes %s', (_, wkb, areas) => {
  const polygons = decodeGeometry(Buffer.concat([Buffer.from('GP\0\x01\0\0\0\0'), wkb]));
  expect(polygons.map(getArea)).toEqual(areas.map((area) => expect.closeTo(area, 2)));
});
