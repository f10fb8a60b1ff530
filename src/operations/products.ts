import { SHEET_KINDS } from '../deliverables/sheets/sheet-options.ts';
import { VECTOR_FORMATS } from '../formats/registry.ts';

/** What a delivery can include, by id, with the end of its file's name. Products with one suffix share a file. */
export const PRODUCT_SUFFIXES: Readonly<Record<string, string>> = {
  ...Object.fromEntries(SHEET_KINDS.map((kind) => [kind, '.sheets.html'])),
  corners: '.corners.xlsx',
  summary: '.summary.html',
  accuracy: '.accuracy.html',
  checks: '.checks.csv',
  ...Object.fromEntries(VECTOR_FORMATS.map(({ name, extensions }) => [name, `.buildings${extensions[0]}`])),
  mask: '.buildings.tif',
};
