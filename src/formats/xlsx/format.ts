import type { VectorFormat } from '../format.ts';

export const XLSX: VectorFormat = {
  name: 'Excel',
  kind: 'table',
  purpose: 'format.xlsx',
  extensions: ['.xlsx'],
  readTable: async (file, { sheetName }) => (await import('./read.ts')).readXlsx(file, sheetName),
  loadWriter: async () => (await import('./write.ts')).writeXlsx,
};
