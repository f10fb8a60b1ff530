import { listSidecarNames } from '../../raster/image-ref.ts';
import type { Format } from '../format.ts';

const listSidecars = (fileName: string) => Object.values(listSidecarNames(fileName)).flat();

/** The polygons of an image are the regions of a mask. */
const readLayers: Format['readLayers'] = async (_, { files }) => (await import('../mask/read.ts')).readMaskFile(files);

export const TIFF: Format = {
  name: 'TIFF',
  kind: 'image',
  extensions: ['.tif', '.tiff', '.gtif', '.gtiff'],
  listSidecars,
  readLayers,
};
export const PNG: Format = { name: 'PNG', kind: 'image', extensions: ['.png'], listSidecars, readLayers };
export const JPEG: Format = { name: 'JPEG', kind: 'image', extensions: ['.jpg', '.jpeg'], listSidecars };
