import type { Crs } from '../../geo/crs.ts';
import { createSlice } from '../state/slice.ts';

interface ExportState {
  /** The CRS that the user chose for each image's exports. */
  readonly crsByImageId: Readonly<Record<string, Crs | undefined>>;
  readonly encoding: 'utf-8' | 'gbk';
}

const [useExportSlice, setState] = createSlice<ExportState>(
  { crsByImageId: {}, encoding: 'utf-8' },
  { preferenceName: 'export' },
);

export { useExportSlice };

export const setExportCrs = (imageId: string, crs: Crs | undefined) =>
  setState(({ crsByImageId }) => ({ crsByImageId: { ...crsByImageId, [imageId]: crs } }));

export const setExportEncoding = (encoding: ExportState['encoding']) => setState({ encoding });
