import { createRows } from '../table/rows.ts';
import type { Writer } from '../vector/data.ts';
import { encodeWorkbook } from './workbook.ts';

/** One sheet for each layer. */
export const writeXlsx: Writer = async ({ crs, layers }) => {
  const sheets = layers.map((layer) => ({ name: layer.name, columns: layer.columns, rows: createRows(layer, crs) }));
  return [{ suffix: '.xlsx', content: await encodeWorkbook(sheets) }];
};
