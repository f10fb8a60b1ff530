import { RooftraceError } from '../i18n/error.ts';
import { CSV } from './csv/format.ts';
import { CASS_DXF, DXF } from './dxf/format.ts';
import type { Format, VectorFormat } from './format.ts';
import { GEOJSON } from './geojson/format.ts';
import { GEOPACKAGE } from './geopackage/format.ts';
import { HTML } from './html/format.ts';
import { JPEG, PNG, TIFF } from './image/format.ts';
import { KML } from './kml/format.ts';
import { MODEL } from './model/format.ts';
import { PROJECT } from './project/format.ts';
import { SHAPEFILE } from './shapefile/format.ts';
import { XLSX } from './xlsx/format.ts';
import { ZIP } from './zip/format.ts';

export type { VectorFormat };

/** Every file format, in the order of the export menu. A new format is a directory with a `format.ts`, and a line here. */
export const FORMATS: readonly Format[] = [
  GEOPACKAGE,
  SHAPEFILE,
  GEOJSON,
  KML,
  CASS_DXF,
  DXF,
  XLSX,
  CSV,
  PROJECT,
  ZIP,
  TIFF,
  PNG,
  JPEG,
  MODEL,
  HTML,
];

/** An archive's layers are those of its files. */
export const canReadLayers = ({ kind, readLayers }: Format) => kind === 'archive' || readLayers !== undefined;

export const VECTOR_FORMATS = FORMATS.filter((format): format is VectorFormat => 'loadWriter' in format);

export const [PROJECT_EXTENSION] = PROJECT.extensions;
export const MASK_EXTENSION = /\.(tiff?|png)$/i;

export const hasExtension = (fileName: string, ...extensions: string[]) =>
  extensions.some((extension) => fileName.toLowerCase().endsWith(extension));

export const getStem = (fileName: string) => fileName.replace(/\.[^./]*$/, '');

export const findFormat = (fileName: string) => FORMATS.find(({ extensions }) => hasExtension(fileName, ...extensions));

/** The lower-case names of all the companion files that `fileName` may have, such as a `.dbf` or a world file. */
export function listSidecarNames(fileName: string): readonly string[] {
  const name = fileName.toLowerCase();
  return findFormat(name)?.listSidecars?.(name, getStem(name)) ?? [];
}

/** The extensions of the formats that hold polygons, other than masks. */
export const VECTOR_EXTENSIONS = FORMATS.filter((format) => canReadLayers(format) && format.kind !== 'image').flatMap(
  ({ extensions }) => extensions,
);

export const isVectorName = (fileName: string) =>
  hasExtension(fileName, ...VECTOR_EXTENSIONS) || MASK_EXTENSION.test(fileName);

/** A `.zip` output is a zipped Shapefile. */
export function getOutputFormat(fileName: string): VectorFormat {
  const name = fileName.replace(/\.zip$/i, '.shp').replace(/\.json$/i, '.geojson');
  const format = VECTOR_FORMATS.find(({ extensions }) => hasExtension(name, extensions[0]));
  if (format) return format;
  const extensions = [...VECTOR_FORMATS.map(({ extensions }) => extensions[0]), '.zip'].join(', ');
  throw new RooftraceError('vector.unsupportedOutput', { fileName, extensions });
}
