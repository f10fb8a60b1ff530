import type { VectorFormat } from '../format.ts';

export const CSV: VectorFormat = {
  name: 'CSV',
  kind: 'table',
  purpose: 'format.csv',
  extensions: ['.csv', '.tsv', '.txt', '.dat'],
  listSidecars: (_, stem) => [`${stem}.csvt`],
  readTable: async (file, context) => (await import('./read.ts')).readDelimitedText(file, context),
  loadWriter: async () => (await import('./write.ts')).writeCsv,
};
