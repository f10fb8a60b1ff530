import type { VectorFormat } from '../format.ts';

export const KML: VectorFormat = {
  name: 'KML',
  kind: 'vector',
  purpose: 'format.kml',
  extensions: ['.kml'],
  crs: 'lon-lat',
  readLayers: async (file, context) => (await import('./read.ts')).readKml(file, context),
  loadWriter: async () => (await import('./write.ts')).writeKml,
};
