import { RooftraceError, wrapErrors } from '../../i18n/error.ts';
import type { ByteSource } from '../../platform/files.ts';
import { createXmlParser, findChild, findDescendants, type XmlElement } from '../../platform/xml.ts';
import { listZipEntries } from '../file-tree.ts';
import type { Cell, CellRange, Table } from '../table/table.ts';
import { createCellDecoder, readRichText } from './cells.ts';

const MAX_PART_MEGABYTES = 200;
/** Rows are dense arrays, so a value in a far column costs memory in proportion. */
const MAX_COLUMN_COUNT = 500;

type PartReader = (
  path: string,
  consumeElement?: Parameters<typeof createXmlParser>[0],
) => Promise<XmlElement | undefined>;

/** One sheet of a workbook: `sheetName`, or else the first visible sheet that has values. */
export async function readXlsx(file: ByteSource, sheetName?: string): Promise<Table> {
  const fileName = file.name;
  const entries = await listZipEntries(file);
  const readPart: PartReader = async (path, consumeElement) => {
    const entry = entries.find((candidate) => candidate.path.toLowerCase() === path.toLowerCase());
    if (!entry) return undefined;
    if (entry.size > MAX_PART_MEGABYTES * 1e6) {
      throw new RooftraceError('vector.fileTooLarge', { fileName, maxMegabytes: MAX_PART_MEGABYTES });
    }
    const parser = createXmlParser(consumeElement);
    return wrapErrors('workbook.invalid', { fileName }, async () => {
      for await (const text of (await entry.extract()).stream().pipeThrough(new TextDecoderStream()))
        parser.write(text);
      return parser.close();
    });
  };
  const workbook = await readPart('xl/workbook.xml');
  const relationships = (await readPart('xl/_rels/workbook.xml.rels'))?.children;
  if (!workbook || !relationships)
    throw new RooftraceError('workbook.invalid', { fileName, detail: 'xl/workbook.xml' });
  const getPartPath = (matches: (attributes: XmlElement['attributes']) => boolean) => {
    const target = relationships.find(({ attributes }) => matches(attributes))?.attributes.Target ?? '';
    return target.startsWith('/') ? target.slice(1) : `xl/${target}`;
  };
  const decodeCell = createCellDecoder({
    sharedStrings:
      (await readPart(getPartPath(({ Type }) => Type.endsWith('/sharedStrings'))))?.children.map(readRichText) ?? [],
    styles: await readPart(getPartPath(({ Type }) => Type.endsWith('/styles'))),
    isDate1904: /^(1|true)$/.test(findChild(workbook, 'workbookPr')?.attributes.date1904 ?? ''),
  });

  const sheets = findDescendants(workbook, 'sheet').map(({ attributes }) => attributes);
  const sheetNames = sheets.filter(({ state = 'visible' }) => state === 'visible').map(({ name }) => name);
  const candidates = sheets.filter(({ name }) =>
    sheetName === undefined ? sheetNames.includes(name) : name === sheetName,
  );
  if (sheetName !== undefined && candidates.length === 0) {
    throw new RooftraceError('workbook.unknownSheet', { fileName, sheetName, sheetNames });
  }
  const tables: Table[] = [];
  for (const sheet of candidates) {
    const id = Object.entries(sheet).find(([name]) => name.endsWith(':id'))?.[1];
    const table = await readSheet(
      readPart,
      getPartPath(({ Id }) => Id === id),
      decodeCell,
    );
    if (table.rows.length > 0) tables.push({ ...table, sheetName: sheet.name });
  }
  return { ...(tables[0] ?? { rows: [] }), otherSheetNames: tables.slice(1).flatMap((table) => table.sheetName ?? []) };
}

/** "C7" is row 6 and column 2. */
function parseReference(reference: string): [row: number, column: number] {
  const [, letters = 'A', digits = '1'] = /^([A-Z]{1,3})(\d{1,7})$/.exec(reference) ?? [];
  return [Number(digits) - 1, [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1];
}

async function readSheet(readPart: PartReader, path: string, decodeCell: (cell: XmlElement) => Cell): Promise<Table> {
  const rows: Cell[][] = [];
  const mergedRanges: CellRange[] = [];
  let rowIndex = -1;
  await readPart(path, ({ name, attributes, children }) => {
    if (name === 'mergeCell') {
      const [first, last = first] = attributes.ref.split(':').map(parseReference);
      mergedRanges.push({ firstRow: first[0], lastRow: last[0], firstColumn: first[1] });
    }
    if (name !== 'row') return false;
    // References are optional, and then count on from the previous row or cell.
    rowIndex = attributes.r ? parseReference(`A${attributes.r}`)[0] : rowIndex + 1;
    let columnIndex = -1;
    for (const cell of children) {
      columnIndex = cell.attributes.r ? parseReference(cell.attributes.r)[1] : columnIndex + 1;
      const value = decodeCell(cell);
      if (value === undefined || value === '') continue;
      if (columnIndex >= MAX_COLUMN_COUNT)
        throw new RangeError(`cell ${cell.attributes.r} is past the limit of ${MAX_COLUMN_COUNT} columns`);
      rows[rowIndex] ??= [];
      rows[rowIndex][columnIndex] = value;
    }
    return true;
  });
  return { rows: Array.from(rows, (row = []) => Array.from(row)), mergedRanges };
}
