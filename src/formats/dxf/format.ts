import type { VectorFormat } from '../format.ts';

export const DXF: VectorFormat = {
  name: 'DXF',
  kind: 'vector',
  purpose: 'format.dxf',
  extensions: ['.dxf'],
  crs: 'grid',
  listSidecars: (_, stem) => [`${stem}.prj`],
  readLayers: async (file, context) => (await import('./read.ts')).readDxf(file, context),
  loadWriter: async () => (await import('./write.ts')).writeDxf,
};

/** Its extension ends in that of `DXF`, so it comes first in the registry. */
export const CASS_DXF: VectorFormat = {
  ...DXF,
  name: 'CASS DXF',
  purpose: 'format.cassDxf',
  extensions: ['.cass.dxf'],
  loadWriter: async () => (await import('./write-cass.ts')).writeCassDxf,
};
