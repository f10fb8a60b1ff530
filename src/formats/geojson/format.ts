import type { VectorFormat } from '../format.ts';

export const GEOJSON: VectorFormat = {
  name: 'GeoJSON',
  kind: 'vector',
  purpose: 'format.geojson',
  extensions: ['.geojson', '.json'],
  crs: 'lon-lat-by-default',
  readLayers: async (file, context) => (await import('./read.ts')).readJson(file, context),
  loadWriter: async () => (await import('./write.ts')).writeGeoJson,
};
