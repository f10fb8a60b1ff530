import type { VectorFormat } from '../format.ts';

export const GEOPACKAGE: VectorFormat = {
  name: 'GeoPackage',
  kind: 'vector',
  purpose: 'format.geopackage',
  extensions: ['.gpkg'],
  listSidecars: (fileName) => ['-wal', '-shm', '-journal'].map((suffix) => fileName + suffix),
  readLayers: async (file, context) => (await import('./read.ts')).readGeoPackage(file, context),
  loadWriter: async () => (await import('./write.ts')).writeGeoPackage,
};
