import type { VectorFormat } from '../format.ts';

export const SHAPEFILE: VectorFormat = {
  name: 'Shapefile',
  kind: 'vector',
  purpose: 'format.shapefile',
  extensions: ['.shp'],
  listSidecars: (_, stem) =>
    ['.shx', '.dbf', '.prj', '.cpg', '.shp.xml', '.qix', '.sbn', '.sbx', '.qpj'].map((suffix) => stem + suffix),
  readLayers: async (file, context) => (await import('./read.ts')).readShapefile(file, context),
  loadWriter: async () => (await import('./write.ts')).writeShapefile,
};
