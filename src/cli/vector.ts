import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { listSidecarNames } from '../formats/registry.ts';
import { parseCrs } from '../geo/crs-text.ts';
import { parseDatumShift } from '../geo/transformer.ts';
import type { Polygon } from '../geometry/polygon.ts';
import type { ImportChoices } from '../operations/import/choices.ts';
import { type ImportLayersOptions, importLayers } from '../operations/import/layers.ts';
import { importPoints } from '../operations/import/points.ts';
import type { FileRef } from '../platform/files.ts';
import type { ImageInfo } from '../raster/image-info.ts';
import type { NamedPoint } from '../survey/settings.ts';
import { type Feature, isBuilding } from '../survey/shape.ts';
import { writeWarnings } from './terminal.ts';
import { getInputEncoding, type VectorFlags } from './vector-options.ts';

export type { VectorFlags };

export const parseCrsFlag = (text: string | undefined) => (text === undefined ? undefined : parseCrs(text));

export const parseShiftFlag = ({ shift }: VectorFlags) => (shift === undefined ? undefined : parseDatumShift(shift));

/** The file at `path`, followed by the sidecars in its directory. */
async function resolveVectorFiles(path: string): Promise<readonly FileRef[]> {
  const sidecarNames = listSidecarNames(basename(path));
  // A missing file is reported when it is opened.
  if (sidecarNames.length === 0 || !(await stat(path).catch(() => undefined))) return [path];
  const names = (await readdir(dirname(path))).filter((name) => sidecarNames.includes(name.toLowerCase()));
  return [path, ...names.map((name) => join(dirname(path), name))];
}

function getImportChoices(flags: VectorFlags, path: string): ImportChoices {
  const { axisOrder, zonePrefix, classField, angleFormat } = flags;
  const [northingColumn, eastingColumn, nameColumn] = flags.pointColumns?.toReversed() ?? [];
  return {
    fileCrs: parseCrsFlag(flags.vectorCrs),
    shift: parseShiftFlag(flags),
    encoding: getInputEncoding(flags, path),
    layerNames: flags.layer,
    classNames: flags.inputClasses,
    ...{ axisOrder, zonePrefix, classField, angleFormat, nameColumn, eastingColumn, northingColumn },
  };
}

/** Without `options.role`, every layer is read, as a conversion needs. */
export async function loadVector(
  path: string,
  flags: VectorFlags = {},
  options: Omit<ImportLayersOptions, 'files'> = {},
) {
  const { warnings, ...data } = await importLayers({
    files: await resolveVectorFiles(path),
    ...getImportChoices(flags, path),
    ...options,
  });
  writeWarnings(warnings);
  return { ...data, features: data.layers.flatMap(({ features }) => features) };
}

/** The buildings on an image, in its CRS. */
export async function loadBuildings(path: string, image: ImageInfo, flags?: VectorFlags): Promise<Feature[]> {
  return (await loadVector(path, flags, { image, role: 'buildings' })).features.filter(isBuilding);
}

export async function loadArea(path: string, image: ImageInfo, flags?: VectorFlags): Promise<Polygon[]> {
  return (await loadVector(path, flags, { image, role: 'workArea' })).features.map(({ polygon }) => polygon);
}

/** The points of a table that lie on or near an image, in its CRS. */
export async function loadPoints(
  path: string,
  image: ImageInfo,
  flags: VectorFlags = {},
): Promise<readonly NamedPoint[]> {
  const { points, warnings } = await importPoints({ file: path, image, ...getImportChoices(flags, path) });
  writeWarnings(warnings);
  return points;
}
