import { csvFormatRow } from 'd3-dsv';
import { createRows, type OutputRow } from '../table/rows.ts';
import { createTextBlob } from '../text.ts';
import type { Writer } from '../vector/data.ts';
import { getLayerSuffix } from '../vector/names.ts';

export const writeCsv: Writer = async (data) =>
  data.layers.map((layer) => ({
    suffix: getLayerSuffix(data, layer, '.csv'),
    content: encodeCsv(createRows(layer, data.crs)),
  }));

/** UTF-8 with the byte order mark that Excel needs. */
export const encodeCsv = (rows: Iterable<OutputRow>) =>
  new Blob(['\uFEFF', createTextBlob(Iterator.from(rows).map((row) => `${csvFormatRow(row.map(formatCell))}\n`))]);

/** An apostrophe keeps a spreadsheet from running text as a formula. */
const formatCell = (cell: OutputRow[number]) =>
  typeof cell === 'string' && !/^-\d+$/.test(cell) ? cell.replace(/^(?=\s*[=+\-@]|[\t\r])/, "'") : String(cell ?? '');
