import { RooftraceError } from '../../i18n/error.ts';
import { parseCoordinate } from './parse-coordinate.ts';
import type { PointReading } from './point-reading.ts';
import type { Cell, Table } from './table.ts';

const MAX_COLUMN_COUNT = 100;

const isNumeric = (cell: Cell) => Number.isFinite(parseCoordinate(cell));
const getText = (cell: Cell) => String(cell ?? '').trim();

/** Data starts at the first row with two numbers. The header is the last row above it with two cells of text. */
export function findHeader(rows: Table['rows']): { columnNames: string[]; firstRowIndex: number } {
  const firstDataIndex = Math.max(
    0,
    rows.findIndex((row) => row.filter(isNumeric).length >= 2),
  );
  const isHeader = (row: readonly Cell[]) =>
    row.filter((cell) => /\p{L}/u.test(getText(cell))).length >= 2 && !row.some(isNumeric);
  const headerIndex = rows.slice(0, firstDataIndex).findLastIndex(isHeader);
  const header = rows[headerIndex] ?? [];
  const columnCount = Math.min(
    MAX_COLUMN_COUNT,
    rows.reduce((max, { length }) => Math.max(max, length), 0),
  );
  return {
    columnNames: Array.from({ length: columnCount }, (_, i) => getText(header[i]) || String(i + 1)),
    firstRowIndex: headerIndex + 1,
  };
}

/** The index of a column that is given by its index, its header or its number. */
export function resolveColumn(
  fileName: string,
  columnNames: readonly string[],
  column?: number | string,
): number | undefined {
  if (typeof column !== 'string') return column;
  const index = columnNames.findIndex((name) => name.toLowerCase() === column.toLowerCase());
  if (index >= 0) return index;
  if (/^[1-9]\d*$/.test(column) && Number(column) <= columnNames.length) return Number(column) - 1;
  throw new RooftraceError('import.unknownField', {
    fileName,
    fieldName: column,
    availableNames: columnNames.join(', '),
  });
}

const EASTING_HEADER = /^(e|l|east.*|lon.*|lng)(\W.*)?$|东|经/i;
const NORTHING_HEADER = /^(n|b|north.*|lat.*)(\W.*)?$|北|纬/i;
/** X is the easting in a GIS and the northing in surveying, so these letters say nothing of the order. */
const AXIS_HEADER = /(^|[^a-z])[xy]([^a-z]|$)/i;
const BASE_STATION_HEADER = /base|基站|基准站/i;

/** 2 if the headers name these axes, 1 if they name coordinates, 0 if they say nothing, and -1 for a base station's. */
export function scoreHeaders(eastingHeader: string, northingHeader: string): number {
  if ([eastingHeader, northingHeader].some((header) => BASE_STATION_HEADER.test(header))) return -1;
  if (EASTING_HEADER.test(eastingHeader) && NORTHING_HEADER.test(northingHeader)) return 2;
  return Number(AXIS_HEADER.test(eastingHeader) && AXIS_HEADER.test(northingHeader));
}

/** The column headed as a name; else the first, unless it has fractions as a height has; else the first with words. */
export function findNameColumn(
  columnNames: readonly string[],
  rows: Table['rows'],
  { eastingColumn, northingColumn }: Omit<PointReading, 'nameColumn'>,
): number {
  const columns = [...columnNames.keys()].filter((column) => column !== eastingColumn && column !== northingColumn);
  const hasValue = (column: number, matches: (value: number) => boolean) =>
    rows.some((row) => getText(row[column]) && matches(parseCoordinate(row[column])));
  return (
    columns.find((column) => /^(point.?)?name$|点名|点号|名称/i.test(columnNames[column])) ??
    columns.find((column) =>
      column === 0 ? !hasValue(0, (value) => Math.abs(value % 1) > 0) : hasValue(column, Number.isNaN),
    ) ??
    -1
  );
}
