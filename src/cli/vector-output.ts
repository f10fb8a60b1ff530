import { basename, dirname, join } from 'node:path';
import { hasExtension, listSidecarNames } from '../formats/registry.ts';
import type { Language } from '../i18n/catalog.ts';
import { checkExportSettings, exportFeatures, getExportStem } from '../operations/export.ts';
import type { ImageJob } from '../operations/operation.ts';
import { listLayerNames, type Source } from '../operations/source.ts';
import type { FileRef } from '../platform/files.ts';
import type { Orthophoto } from '../raster/orthophoto.ts';
import { readWindow } from '../raster/window.ts';
import { checkGeoPackageReplaceable } from './output/geopackage.ts';
import { guardOutput } from './output/guard.ts';
import { createTerminalJob, writeWarnings } from './terminal.ts';
import { parseCrsFlag, parseShiftFlag, type VectorFlags } from './vector.ts';

export interface OutputFlags extends VectorFlags {
  readonly output: string;
  readonly toCrs?: string;
  readonly encoding?: 'utf-8' | 'gbk';
  readonly language?: Language;
}

export const createImageJob = (unit: string, image?: Orthophoto): ImageJob => ({
  ...createTerminalJob(unit),
  readImage: image && ((grid) => readWindow(image, grid)),
});

/**
 * Validates an OUT argument before any work, and returns the function that writes it and lists the main files written.
 * `layerNames` are those of the expected result, or null if they are not known until the input is read.
 */
export async function prepareVectorOutput(
  flags: OutputFlags,
  inputs: readonly (FileRef | undefined)[],
  image?: Orthophoto,
  layerNames: readonly string[] | null = ['buildings'],
) {
  const { output, encoding, language } = flags;
  const settings = {
    fileName: basename(output),
    image,
    crs: parseCrsFlag(flags.toCrs),
    shift: parseShiftFlag(flags),
    encoding,
    language,
  };
  checkExportSettings(settings);
  const partSuffixes = hasExtension(output, '.shp') ? ['.shx', '.dbf', '.prj'] : [];
  const otherPaths = partSuffixes.map((suffix) => getExportStem(output) + suffix);
  const guardedOutput = await guardOutput(output, { inputs, otherPaths });
  const isGeoPackage = hasExtension(output, '.gpkg');
  if (isGeoPackage) await checkGeoPackageReplaceable(output, layerNames);

  return async (source: Source): Promise<string> => {
    if (isGeoPackage) await checkGeoPackageReplaceable(output, listLayerNames(source));
    const { files, warnings } = await exportFeatures({ ...settings, source }, createImageJob('tiles', image));
    const getPath = ({ name }: File) => join(dirname(output), name);
    await guardedOutput.writeFiles(files.map((file) => [getPath(file), file]));
    writeWarnings(warnings);
    const sidecarNames = files.flatMap(({ name }) => listSidecarNames(name));
    return files
      .filter(({ name }) => !sidecarNames.includes(name.toLowerCase()))
      .map(getPath)
      .join(' and ');
  };
}
