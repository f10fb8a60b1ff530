import type { Format } from '../format.ts';

export const PROJECT: Format = {
  name: 'Rooftrace project',
  kind: 'project',
  extensions: ['.rooftrace'],
  readLayers: async (file) => (await import('./layers.ts')).readProjectLayers(file),
};
