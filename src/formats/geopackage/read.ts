import { openSqliteDatabase } from '#platform/sqlite';
import { createMessage } from '../../i18n/catalog.ts';
import { wrapErrors } from '../../i18n/error.ts';
import { type ByteSource, readAll } from '../../platform/files.ts';
import type { SqliteDatabase } from '../../platform/sqlite.ts';
import type { ReadContext } from '../format.ts';
import { createEmptyRow, parseNumber } from '../vector/columns.ts';
import type { Column, RawLayer, SourceRecord, SourceValue } from '../vector/data.ts';
import { parseDeclaredCrs } from '../vector/declared-crs.ts';
import { splitRecords } from '../vector/records.ts';
import { openSidecar } from '../vector/sidecars.ts';
import { quoteIdentifier } from './schema.ts';
import { applyWriteAheadLog } from './wal.ts';
import { decodeGeometry } from './wkb.ts';

const LAYERS_QUERY = `
  SELECT table_name, column_name, srs_id, organization, organization_coordsys_id, definition
  FROM gpkg_geometry_columns JOIN gpkg_spatial_ref_sys USING (srs_id) ORDER BY gpkg_geometry_columns.rowid`;

/** Two header bytes hold the journal mode: 1 for rollback, 2 for write-ahead logging. */
const JOURNAL_MODE_OFFSET = 18;

export function readGeoPackage(file: ByteSource, context: ReadContext): Promise<RawLayer[]> {
  const fileName = file.name;
  return wrapErrors('geopackage.invalid', { fileName }, async () => {
    const log = await openSidecar(context, `${fileName}-wal`);
    const bytes = log ? applyWriteAheadLog(await readAll(file), await readAll(log)) : await readAll(file);
    const logWarnings =
      !log && bytes[JOURNAL_MODE_OFFSET] === 2 ? [createMessage('geopackage.missingLog', { fileName })] : [];
    // An in-memory database cannot use a write-ahead log.
    bytes.fill(1, JOURNAL_MODE_OFFSET, JOURNAL_MODE_OFFSET + 2);
    using database = await openSqliteDatabase(bytes);
    return [...database.selectRows(LAYERS_QUERY)].map((row): RawLayer => {
      const [name, geometryColumn, srsId, organisation, code, definition] = row.map(String);
      const { columns, records, binaryFields } = readTable(database, name, geometryColumn);
      const crsText = organisation.toUpperCase() === 'EPSG' ? `EPSG:${code}` : definition;
      const parts = splitRecords(records, columns);
      const hasCrs = Number(srsId) > 0 && crsText !== 'undefined' && parts.features.length > 0;
      const fieldWarnings = binaryFields.map((fieldName) =>
        createMessage('vector.binaryFieldSkipped', { fileName, fieldName }),
      );
      const crs = hasCrs ? parseDeclaredCrs(fileName, crsText, context) : 'unknown';
      return { name, crs, warnings: [...logWarnings, ...fieldWarnings], ...parts };
    });
  });
}

function getColumnType(sqlType: string): Column['type'] {
  if (sqlType.includes('INT')) return 'integer';
  if (/^(REAL|FLOAT|DOUBLE|NUMERIC)/.test(sqlType)) return 'real';
  return sqlType === 'DATE' ? 'date' : sqlType === 'BOOLEAN' ? 'boolean' : 'text';
}

function readTable(database: SqliteDatabase, tableName: string, geometryColumn: string) {
  const fields = [...database.selectRows('SELECT name, upper(type), pk FROM pragma_table_info(?)', [tableName])]
    .map(([name, sqlType, isKey]) => ({ name: String(name), sqlType: String(sqlType), isKey }))
    .filter(
      ({ name, isKey }) => name.toLowerCase() !== geometryColumn.toLowerCase() && !(isKey && /^fid(_\d+)?$/.test(name)),
    );
  const isBinary = ({ sqlType }: { sqlType: string }) => sqlType.startsWith('BLOB');
  const columns = fields
    .filter((field) => !isBinary(field))
    .map(({ name, sqlType }) => ({ name, type: getColumnType(sqlType) }));
  // An integer is returned as a double, so one past 2^53 is selected as text.
  const expressions = columns.map(({ name, type }) => {
    const column = quoteIdentifier(name);
    if (type === 'text' || type === 'date') return `CAST(${column} AS TEXT)`;
    return `iif(typeof(${column}) = 'blob' OR ${column} NOT BETWEEN -9e15 AND 9e15 AND typeof(${column}) = 'integer', CAST(${column} AS TEXT), ${column})`;
  });
  const query = `SELECT ${[quoteIdentifier(geometryColumn), ...expressions]} FROM ${quoteIdentifier(tableName)}`;
  const records: SourceRecord[] = [];
  const emptyRow = createEmptyRow(columns);
  for (const row of database.selectRows(query)) {
    const attributes = { ...emptyRow };
    for (let i = 0; i < columns.length; i++)
      attributes[columns[i].name] = parseValue(row[i + 1] as SourceValue, columns[i].type);
    records.push({ polygons: row[0] instanceof Uint8Array ? decodeGeometry(row[0]) : [], attributes });
  }
  return { columns, records, binaryFields: fields.filter(isBinary).map(({ name }) => name) };
}

function parseValue(value: SourceValue, type: Column['type']): SourceValue {
  if (type === 'boolean' && typeof value === 'number') return value !== 0;
  return type === 'integer' && typeof value === 'string' && /^-?\d+$/.test(value) ? parseNumber(value) : value;
}
