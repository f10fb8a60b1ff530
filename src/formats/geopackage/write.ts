import { openSqliteDatabase } from '#platform/sqlite';
import { getEpsgCode, isLocalGrid, LON_LAT } from '../../geo/crs.ts';
import { formatWkt } from '../../geo/wkt.ts';
import { getUnionBounds } from '../../geometry/polygon.ts';
import { createMessage } from '../../i18n/catalog.ts';
import { RooftraceError } from '../../i18n/error.ts';
import type { SqliteDatabase, SqlValue } from '../../platform/sqlite.ts';
import { getCellValue, type Value } from '../vector/columns.ts';
import type { OutputLayer, WriteOptions, Writer } from '../vector/data.ts';
import { deduplicateNames } from '../vector/names.ts';
import { quoteIdentifier, SCHEMA } from './schema.ts';
import { encodeGeometry } from './wkb.ts';

const UNDEFINED_SRS_ID = -1;
const CUSTOM_SRS_ID = 100_000;
const PARAMETERS_PER_STATEMENT = 500;

export const writeGeoPackage: Writer = async ({ crs, layers }, { onWarning }) => {
  const srsRows = await Promise.all(
    (isLocalGrid(crs) ? [LON_LAT] : [LON_LAT, crs]).map(async (system) => {
      const id = getEpsgCode(system) ?? CUSTOM_SRS_ID;
      return [system.name, id, id === CUSTOM_SRS_ID ? 'NONE' : 'EPSG', id, await formatWkt(system)];
    }),
  );
  using database = await openSqliteDatabase();
  database.execute(`${SCHEMA} BEGIN;`);
  for (const row of srsRows)
    database.prepare('INSERT OR IGNORE INTO gpkg_spatial_ref_sys VALUES (?, ?, ?, ?, ?, NULL)')(row);
  const names = deduplicateNames(layers.map(({ name }) => name.replace(/^(?=gpkg|sqlite)/i, '_')));
  for (const [i, layer] of layers.entries())
    addLayer(database, { ...layer, name: names[i] }, Number(srsRows[1]?.[1] ?? UNDEFINED_SRS_ID), onWarning);
  database.execute('COMMIT');
  return [{ suffix: '.gpkg', content: new Blob([database.serialize()]) }];
};

function addLayer(
  database: SqliteDatabase,
  { name, columns, records }: OutputLayer,
  srsId: number,
  onWarning: WriteOptions['onWarning'],
): void {
  // The key and geometry columns give way to a user's fields of the same names.
  const names = deduplicateNames([...columns.map((column) => column.name), 'fid', 'geom']);
  const [keyColumn, geometryColumn] = names.slice(-2);
  for (const [i, { name: fieldName }] of columns.entries())
    if (names[i] !== fieldName) onWarning?.(createMessage('geopackage.fieldRenamed', { fieldName, newName: names[i] }));
  const isMultiPolygon = records.some(({ polygons }) => polygons.length > 1);
  const geometryType = isMultiPolygon ? 'MULTIPOLYGON' : 'POLYGON';
  const definitions = columns.map(({ type }, i) => `, ${quoteIdentifier(names[i])} ${type.toUpperCase()}`).join('');
  database.execute(
    `CREATE TABLE ${quoteIdentifier(name)} (${keyColumn} INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL, ${geometryColumn} ${geometryType}${definitions})`,
  );
  const { minX, minY, maxX, maxY } = getUnionBounds(records.flatMap(({ polygons }) => polygons));
  const insertContents = database.prepare(
    `INSERT INTO gpkg_contents (table_name, data_type, identifier, min_x, min_y, max_x, max_y, srs_id) VALUES (?, 'features', ?, ?, ?, ?, ?, ?)`,
  );
  insertContents([
    name,
    name,
    ...[minX, minY, maxX, maxY].map((limit) => (Number.isFinite(limit) ? limit : null)),
    srsId,
  ]);
  const insertGeometryColumn = database.prepare('INSERT INTO gpkg_geometry_columns VALUES (?, ?, ?, ?, 0, 0)');
  insertGeometryColumn([name, geometryColumn, geometryType, srsId]);
  // SQLite updates the key's sequence once a statement, so each statement inserts many rows.
  const batchSize = Math.ceil(PARAMETERS_PER_STATEMENT / (columns.length + 1));
  const statements = new Map<number, (values: SqlValue[]) => void>();
  const prepareInsert = (rowCount: number) =>
    database.prepare(
      `INSERT INTO ${quoteIdentifier(name)} VALUES ${Array(rowCount).fill(`(NULL, ?${', ?'.repeat(columns.length)})`)}`,
    );
  for (let start = 0; start < records.length; start += batchSize) {
    const batch = records.slice(start, start + batchSize);
    const values: SqlValue[] = [];
    for (const { polygons, attributes } of batch) {
      values.push(encodeGeometry(polygons, srsId, isMultiPolygon));
      for (const column of columns) values.push(toSqlValue(getCellValue(attributes, column), column.name));
    }
    statements.getOrInsertComputed(batch.length, prepareInsert)(values);
  }
}

function toSqlValue(value: Value, fieldName: string): SqlValue {
  // SQLite's readers end text at a NUL.
  if (typeof value === 'string' && value.includes('\0'))
    throw new RooftraceError('vector.invalidCharacter', { formatName: 'GeoPackage', fieldName, codePoint: 'U+0000' });
  // An INTEGER column converts the digits of a long integer exactly.
  return typeof value === 'boolean' ? Number(value) : (value ?? null);
}
