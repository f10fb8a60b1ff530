import { RooftraceError } from '../../i18n/error.ts';
import { createTextDecoder } from '../text.ts';
import { createEmptyRow, parseNumber } from '../vector/columns.ts';
import type { Column, SourceRecord, SourceValue } from '../vector/data.ts';
import { deduplicateNames } from '../vector/names.ts';
import { DBF_DESCRIPTOR_BYTES, DBF_GBK_LANGUAGE, DBF_HEADER_TERMINATOR, DBF_LANGUAGE_OFFSET } from './layout.ts';

/** 0x57, "the system's code page", is absent: programs write it by default, whatever the encoding. */
const CODE_PAGES_BY_LANGUAGE: Record<number, string> = {
  3: '1252',
  19: '932',
  [DBF_GBK_LANGUAGE]: '936',
  78: '949',
  79: '950',
  80: '874',
  88: '1252',
  89: '1252',
  101: '866',
  120: '950',
  121: '949',
  122: '936',
  123: '932',
  124: '874',
  200: '1250',
  201: '1251',
  202: '1254',
  203: '1253',
};
const COLUMN_TYPES: Record<string, Column['type']> = { C: 'text', N: 'integer', F: 'real', D: 'date', L: 'boolean' };
const MAX_SHORT_CELL_BYTES = 12;
const DELETED_FLAG = 0x2a;

/** A deleted row is undefined. `encoding` overrides the table's language id, and `aliases` rename its fields. */
export function decodeDbf(
  fileName: string,
  bytes: Uint8Array,
  encoding: string | undefined,
  aliases: ReadonlyMap<string, string>,
) {
  if (bytes.length < DBF_DESCRIPTOR_BYTES) throw new RooftraceError('shapefile.notDbf', { fileName });
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const rowCount = view.getUint32(4, true);
  const headerBytes = view.getUint16(8, true);
  const recordBytes = view.getUint16(10, true);
  const declaredBytes = headerBytes + rowCount * recordBytes;
  if (recordBytes === 0) throw new RooftraceError('shapefile.notDbf', { fileName });
  if (declaredBytes > bytes.length)
    throw new RooftraceError('vector.truncatedFile', { fileName, declaredBytes, actualBytes: bytes.length });

  const readText = createCellReader(fileName, bytes, encoding ?? CODE_PAGES_BY_LANGUAGE[bytes[DBF_LANGUAGE_OFFSET]]);
  const descriptors = [];
  for (
    let start = DBF_DESCRIPTOR_BYTES, offset = 1;
    start + DBF_DESCRIPTOR_BYTES <= headerBytes && bytes[start] !== DBF_HEADER_TERMINATOR;
    start += DBF_DESCRIPTOR_BYTES
  ) {
    const name = readText(start, 11);
    const type: Column['type'] | undefined = COLUMN_TYPES[String.fromCharCode(bytes[start + 11])];
    const width = bytes[start + 16];
    descriptors.push({
      name: aliases.get(name) ?? name,
      type: type === 'integer' && bytes[start + 17] > 0 ? 'real' : type,
      offset,
      width,
    });
    offset += width;
  }
  const names = deduplicateNames(descriptors.map(({ name }) => name));
  const fields = descriptors.map((field, i) => ({ ...field, name: names[i] })).filter(({ type }) => type);
  const emptyRow = createEmptyRow(fields);
  const rows = Array.from({ length: rowCount }, (_, row): SourceRecord['attributes'] | undefined => {
    const start = headerBytes + row * recordBytes;
    if (bytes[start] === DELETED_FLAG) return undefined;
    const values = { ...emptyRow };
    for (const { name, type, offset, width } of fields) values[name] = parseCell(readText(start + offset, width), type);
    return values;
  });
  return {
    columns: fields.map(({ name, type }): Column => ({ name, type })),
    rows,
    binaryFields: descriptors.filter(({ type }) => !type).map(({ name }) => name),
  };
}

/** Cells are padded with spaces, or end at a NUL. */
function createCellReader(fileName: string, bytes: Uint8Array, encoding?: string) {
  const decode = createTextDecoder(fileName, encoding);
  return (start: number, width: number): string => {
    let end = start;
    while (end < start + width && bytes[end] !== 0) end++;
    while (end > start && bytes[end - 1] === 0x20) end--;
    // Most cells are short ASCII, for which a decoder call costs more than a loop.
    let ascii = '';
    for (let i = start; i < end && bytes[i] < 0x80 && end - start <= MAX_SHORT_CELL_BYTES; i++)
      ascii += String.fromCharCode(bytes[i]);
    if (ascii.length === end - start) return ascii;
    const cell = bytes.subarray(start, end);
    if (cell.length < Math.max(10, width - 1) || cell[cell.length - 1] < 0x80) return decode(cell);
    // A writer that truncates by bytes leaves a partial character in a full cell. A streaming decode withholds it.
    return createTextDecoder(fileName, encoding)(cell, { stream: true });
  };
}

function parseCell(text: string, type: Column['type']): SourceValue {
  if (type === 'text') return text || null;
  const trimmed = text.trim();
  // GDAL writes a null number as asterisks, and a null date as zeros.
  if (/^[*?]*$/.test(trimmed) || (type === 'date' && /^0+$/.test(trimmed))) return null;
  if (type === 'date') return trimmed.replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3');
  return type === 'boolean' ? /^[TY]/i.test(trimmed) : parseNumber(trimmed.replace(',', '.'));
}
