import type { Cell, Table } from '../../formats/table/table.ts';
import { createMessage, type Message } from '../../i18n/catalog.ts';
import { RooftraceError } from '../../i18n/error.ts';
import { findRoleField, getFieldRole } from '../../survey/field-roles.ts';
import type { HouseholdRegister } from '../../survey/settings.ts';

const MAX_TITLE_ROWS = 30;
const TOTALS_LABEL = /^((合|总|小|共)\s*计|(sub|grand )?totals?)(?![\p{L}])/iu;
/** "填报单位：…" above the table, or "Signed: …" below it. */
const CAPTION = /^[^\d:：]+[:：]/;
/** Excel keeps 15 digits of a number, and writes a longer one in this form. */
const TRUNCATED_NUMBER = /^\d(\.\d+)?e\+(1[1-9]|2\d)$/i;

/** Every value is text, so that codes keep their digits. */
const formatCell = (cell: Cell) =>
  typeof cell === 'number' && cell >= 1e15 ? cell.toExponential() : String(cell ?? '').trim();

const listValues = (row: readonly string[]) => row.filter(Boolean);
const isCaption = (row: readonly string[]) => CAPTION.test(listValues(row)[0] ?? '');

/** The first row with a known heading, or else the first that has at least half as many values as the fullest. */
function findHeaderRow(rows: readonly (readonly string[])[], keyColumn?: string): number {
  const counts = rows.slice(0, MAX_TITLE_ROWS).map((row) => (isCaption(row) ? 0 : listValues(row).length));
  const isKnownHeading = (text: string) => text === keyColumn || ['code', 'owner'].includes(getFieldRole(text) ?? '');
  const knownIndex = counts.findIndex((count, index) => count > 1 && listValues(rows[index]).some(isKnownHeading));
  if (knownIndex >= 0) {
    return counts[knownIndex - 1] > 1 && isSubheader(rows[knownIndex - 1], rows[knownIndex])
      ? knownIndex - 1
      : knownIndex;
  }
  const maxCount = Math.max(1, ...counts);
  return counts.findIndex(
    (count, index) =>
      count >= Math.min(2, maxCount) && (count >= maxCount / 2 || isSubheader(rows[index], rows[index + 1])),
  );
}

/** A second header row has the first heading's cell empty, and fills cells that a spanning heading left empty. */
function isSubheader(header: readonly string[], row: readonly string[] = []): boolean {
  return !row[header.findIndex(Boolean)] && row.some((value, column) => value && row[column - 1] && !header[column]);
}

function nameColumns(header: readonly string[], subheader: readonly string[], width: number): string[] {
  const usedNames = new Set<string>();
  return Array.from({ length: width }, (_, column) => {
    const heading = subheader[column] ? header.slice(0, column + 1).findLast(Boolean) : header[column];
    // Chinese headings are padded and wrapped with white space that is no part of the name.
    const name =
      `${heading ?? ''} ${subheader[column] ?? ''}`
        .replace(/\s+(?=\p{Script=Han})|(?<=\p{Script=Han})\s+/gu, '')
        .replace(/\s+/g, ' ')
        .trim() || `column_${column + 1}`;
    const uniqueName = usedNames.has(name.toLowerCase()) ? `${name}_${column + 1}` : name;
    usedNames.add(uniqueName.toLowerCase());
    return uniqueName;
  });
}

/**
 * Finds the header below any title rows, and drops totals, captions and repeated headers. Cells that are merged
 * downwards apply to each of their rows, and rows that share a merged cell in `keyColumn` become one record.
 */
export function parseRegister(
  name: string,
  table: Table,
  keyColumn?: string,
): { register: HouseholdRegister; warnings: Message[] } {
  const rows = table.rows.map((row) => Array.from(row, formatCell));
  const headerIndex = findHeaderRow(rows, keyColumn);
  if (headerIndex < 0) throw new RooftraceError('register.noHeader', { fileName: name });
  const headerRows = rows.slice(
    headerIndex,
    headerIndex + (isSubheader(rows[headerIndex], rows[headerIndex + 1]) ? 2 : 1),
  );
  const firstDataRow = headerIndex + headerRows.length;
  const width = rows.slice(headerIndex).reduce((max, row) => Math.max(max, row.findLastIndex(Boolean) + 1), 0);
  const columns = nameColumns(headerRows[0], headerRows[1] ?? [], width);
  const keyIndex = columns.indexOf(
    keyColumn ?? findRoleField(columns, 'code') ?? findRoleField(columns, 'owner') ?? columns[0],
  );

  const recordStarts = rows.map((_, index) => index);
  for (const { firstRow, lastRow, firstColumn } of table.mergedRanges ?? []) {
    for (let row = firstRow + 1; firstRow >= firstDataRow && row <= Math.min(lastRow, rows.length - 1); row++) {
      rows[row][firstColumn] = rows[firstRow][firstColumn];
      if (firstColumn === keyIndex) recordStarts[row] = firstRow;
    }
  }
  const headerTexts = headerRows.map((row) => String(listValues(row)));
  const isRecord = (row: readonly string[], index: number) => {
    const values = listValues(row);
    if (index < firstDataRow || values.length === 0 || headerTexts.includes(String(values))) return false;
    return !TOTALS_LABEL.test(values[0]) && !(isCaption(row) && values.length <= Math.max(1, width / 2));
  };
  const groups = Map.groupBy(
    rows.keys().filter((index) => isRecord(rows[index], index)),
    (index) => recordStarts[index],
  );

  const warnings: Message[] = [];
  const readCell = (row: number, column: number) => {
    if (!TRUNCATED_NUMBER.test(rows[row][column])) return rows[row][column];
    warnings.push(createMessage('register.truncatedNumber', { fileName: name, row: row + 1, column: columns[column] }));
    return '';
  };
  const records = [...groups.values()].map((indices) =>
    columns.map((_, column) => [...new Set(listValues(indices.map((row) => readCell(row, column))))].join('; ')),
  );
  if (records.length === 0) throw new RooftraceError('register.noRecords', { fileName: name });
  const isUsed = (_: unknown, column: number) =>
    headerRows.some((row) => row[column]) || records.some((record) => record[column]);
  return {
    register: { name, columns: columns.filter(isUsed), rows: records.map((record) => record.filter(isUsed)) },
    warnings,
  };
}
