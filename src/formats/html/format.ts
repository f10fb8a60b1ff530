import type { Format } from '../format.ts';

export const HTML: Format = {
  name: 'HTML',
  kind: 'report',
  extensions: ['.html'],
};
