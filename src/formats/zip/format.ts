import type { Format } from '../format.ts';

export const ZIP: Format = {
  name: 'Zip',
  kind: 'archive',
  extensions: ['.zip', '.kmz'],
};
