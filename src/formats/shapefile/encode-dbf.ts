import { RooftraceError } from '../../i18n/error.ts';
import { createByteArena } from '../byte-arena.ts';
import { formatCodePoint } from '../text.ts';
import { getCellValue } from '../vector/columns.ts';
import type { Column, OutputLayer, WriteOptions } from '../vector/data.ts';
import { deduplicateNames } from '../vector/names.ts';
import { DBF_DESCRIPTOR_BYTES, DBF_GBK_LANGUAGE, DBF_HEADER_TERMINATOR, DBF_LANGUAGE_OFFSET } from './layout.ts';

const MAX_NAME_BYTES = 10;
const MAX_VALUE_BYTES = 254;
const MAX_FIELD_COUNT = 255;
/** GDAL reads a wider integer field as a double. */
const MAX_INTEGER_WIDTH = 18;

interface DbfEncoder {
  readonly codePageName: string;
  readonly languageId: number;
  encode(text: string, fieldName: string): Uint8Array;
}

export async function loadDbfEncoder(encoding: WriteOptions['encoding']): Promise<DbfEncoder> {
  if (encoding !== 'gbk') return { codePageName: 'UTF-8', languageId: 0, encode: createUtf8Encoder() };
  const { encodeInCodePage, findUnencodableCharacter } = await import('../code-page.ts');
  const encode = (text: string, fieldName: string) => {
    const character = findUnencodableCharacter(text, 936);
    if (!character) return encodeInCodePage(text, 936);
    throw new RooftraceError('shapefile.characterNotInGbk', {
      fieldName,
      character,
      codePoint: formatCodePoint(character),
    });
  };
  return { codePageName: '936', languageId: DBF_GBK_LANGUAGE, encode };
}

function createUtf8Encoder(): DbfEncoder['encode'] {
  const encoder = new TextEncoder();
  const allocateBytes = createByteArena();
  return (text) => {
    const bytes = allocateBytes(3 * text.length);
    return bytes.subarray(0, encoder.encodeInto(text, bytes).written);
  };
}

/** A dBASE III table, and the full name of each field whose name was truncated. */
export function encodeDbf({ columns, records }: OutputLayer, encoder: DbfEncoder) {
  if (columns.length > MAX_FIELD_COUNT)
    throw new RooftraceError('shapefile.tooManyFields', { fieldCount: columns.length, maxFieldCount: MAX_FIELD_COUNT });
  // A table without any field is unreadable.
  const tableColumns: readonly Column[] = columns.length > 0 ? columns : [{ name: 'id', type: 'integer' }];
  const fields = tableColumns.map((column) => createField(column, records, encoder));
  const shortNames = deduplicateNames(
    tableColumns.map(({ name }) => name),
    (name, suffix) => {
      const characters = [...name].slice(0, MAX_NAME_BYTES);
      while (encoder.encode(characters.join(''), name).length + suffix.length > MAX_NAME_BYTES) characters.pop();
      return characters.join('');
    },
  );

  const headerBytes = DBF_DESCRIPTOR_BYTES * (1 + fields.length) + 1;
  const recordBytes = fields.reduce((sum, { width }) => sum + width, 1);
  const bytes = new Uint8Array(headerBytes + recordBytes * records.length + 1).fill(0x20, headerBytes);
  const view = new DataView(bytes.buffer);
  const today = new Date();
  bytes.set([3, today.getFullYear() - 1900, today.getMonth() + 1, today.getDate()]);
  view.setUint32(4, records.length, true);
  view.setUint16(8, headerBytes, true);
  view.setUint16(10, recordBytes, true);
  bytes[DBF_LANGUAGE_OFFSET] = encoder.languageId;
  let fieldOffset = headerBytes + 1;
  for (const [i, { typeCode, decimals, cells, width }] of fields.entries()) {
    const descriptorOffset = DBF_DESCRIPTOR_BYTES * (1 + i);
    bytes.set(encoder.encode(shortNames[i], shortNames[i]), descriptorOffset);
    bytes.set([typeCode.charCodeAt(0), 0, 0, 0, 0, width, decimals], descriptorOffset + 11);
    cells.forEach((cell, row) => {
      const offset = fieldOffset + row * recordBytes + (typeCode === 'N' ? width - cell.length : 0);
      if (typeof cell !== 'string') bytes.set(cell, offset);
      else for (let j = 0; j < cell.length; j++) bytes[offset + j] = cell.charCodeAt(j);
    });
    fieldOffset += width;
  }
  bytes[headerBytes - 1] = DBF_HEADER_TERMINATOR;
  bytes[bytes.length - 1] = 0x1a;
  const aliases = tableColumns.map(({ name }, i) => ({ fieldName: name, shortName: shortNames[i] }));
  return { bytes, aliases: aliases.filter(({ fieldName, shortName }) => fieldName !== shortName) };
}

/** ASCII cells stay strings, which saves an allocation for each. */
function createField(column: Column, records: OutputLayer['records'], { encode }: DbfEncoder) {
  const { name: fieldName, type } = column;
  const texts = records.map(({ attributes }) => String(getCellValue(attributes, column) ?? ''));
  if (type === 'date')
    return { typeCode: 'D', decimals: 0, width: 8, cells: texts.map((text) => text.replaceAll('-', '')) };
  const encodeText = (text: string) => {
    // Readers end a cell at a NUL.
    if (text.includes('\0'))
      throw new RooftraceError('vector.invalidCharacter', { formatName: 'Shapefile', fieldName, codePoint: 'U+0000' });
    return /[^ -~]/.test(text) ? encode(text, fieldName) : text;
  };
  const cells = type === 'text' ? texts.map(encodeText) : texts;
  const byteCount = cells.reduce((max, { length }) => Math.max(max, length), 0);
  if (byteCount > MAX_VALUE_BYTES)
    throw new RooftraceError('shapefile.valueTooLong', { fieldName, byteCount, maxByteCount: MAX_VALUE_BYTES });
  if (type === 'integer' && byteCount <= MAX_INTEGER_WIDTH)
    return { typeCode: 'N', decimals: 0, width: Math.max(9, byteCount), cells };
  if (type !== 'real') return { typeCode: 'C', decimals: 0, width: Math.max(32, byteCount), cells };
  const decimals = texts.reduce((max, text) => Math.max(max, countDecimals(text)), 1);
  const fixedTexts = texts.map((text) => padDecimals(text, decimals));
  const width = fixedTexts.reduce((max, { length }) => Math.max(max, length), Math.max(9, decimals + 2));
  return { typeCode: 'N', decimals, width, cells: fixedTexts };
}

const MAX_DECIMALS = 15;

function countDecimals(text: string): number {
  if (text.includes('e-')) return MAX_DECIMALS;
  return text.includes('.') ? Math.min(MAX_DECIMALS, text.length - text.indexOf('.') - 1) : 0;
}

/** Pads the shortest exact form of a number with zeros. It never rounds. */
function padDecimals(text: string, decimals: number): string {
  if (text === '' || text.includes('e')) return text;
  const decimalText = text.includes('.') ? text : `${text}.`;
  return decimalText.padEnd(decimalText.indexOf('.') + 1 + decimals, '0');
}
