import { getOutputFormat, hasExtension } from '../formats/registry.ts';
import type { OutputFile } from '../formats/vector/data.ts';
import { resolveOutputCrs } from '../formats/vector/output-crs.ts';
import { writeVector } from '../formats/vector/write.ts';
import type { Crs } from '../geo/crs.ts';
import type { DatumShift } from '../geo/transformer.ts';
import { createMessage, type Language } from '../i18n/catalog.ts';
import { RooftraceError } from '../i18n/error.ts';
import { getFootprint, type ImageInfo } from '../raster/image-info.ts';
import { DEFAULT_SETTINGS } from '../survey/settings.ts';
import { type Feature, getClassName, isBuilding } from '../survey/shape.ts';
import type { ImageJob, OperationResult } from './operation.ts';
import { listFeatures, readSource, type Source } from './source.ts';

export interface ExportSettings {
  /** Its extension selects the format: a vector format, a zipped Shapefile, a .tif mask or an .html summary. */
  readonly fileName: string;
  /** The image in whose CRS the source is. A mask requires it, and a summary shows it. */
  readonly image?: ImageInfo;
  /** Overrides the format's default CRS. */
  readonly crs?: Crs;
  readonly shift?: DatumShift;
  readonly encoding?: 'utf-8' | 'gbk';
  readonly language?: Language;
  /** The heading of a summary. By default it is the image's name, or else the file's. */
  readonly title?: string;
}

export interface ExportOptions extends ExportSettings {
  readonly source: Source;
}

export interface ExportResult extends OperationResult {
  /** The main file first. */
  readonly files: readonly File[];
  readonly featureCount: number;
}

const isMask = (fileName: string) => hasExtension(fileName, '.tif', '.tiff');
const isSummary = (fileName: string) => hasExtension(fileName, '.html');

/** The name that all files of an export start with. */
export const getExportStem = (fileName: string) => fileName.replace(/(\.shp)?\.[^.]*$/i, '');

/** Throws the errors that do not depend on the features, so that a front end can fail before it computes them. */
export function checkExportSettings(settings: ExportSettings): void {
  const { fileName, image } = settings;
  if (isSummary(fileName)) return;
  if (!isMask(fileName)) {
    const format = getOutputFormat(fileName);
    if (image) resolveOutputCrs(format, image.placement.crs, getFootprint(image)[0], settings);
  } else if (!image) throw new RooftraceError('export.maskNeedsImage', { fileName });
  else if (settings.crs) throw new RooftraceError('export.maskHasImageCrs', { fileName });
}

export async function exportFeatures(options: ExportOptions, job: ImageJob = {}): Promise<ExportResult> {
  checkExportSettings(options);
  const { source, fileName, image } = options;
  const data = readSource(source);
  const features = listFeatures(data);
  const warnings = [...(data.warnings ?? [])];
  const createResult = (...files: File[]) => ({ files, warnings, featureCount: features.length });

  if (isSummary(fileName)) {
    const { renderSummary } = await import('./summary.ts');
    return createResult(new File([await renderSummary(data, options, job)], fileName));
  }
  if (isMask(fileName) && image) {
    const buildings = features.filter(isBuilding);
    const classNames = listMaskClasses(buildings, data.classNames);
    warnings.push(createMessage('export.maskValues', { classNames }));
    const { writeMask } = await import('../formats/mask/write.ts');
    return createResult(new File([await writeMask(image, buildings, classNames, job)], fileName));
  }

  const outputs = await writeVector(data, getOutputFormat(fileName), {
    ...options,
    crsToGround: data.crsToGround ?? image?.placement.crsToGround,
    onWarning: (warning) => warnings.push(warning),
  });
  const getName = ({ suffix }: OutputFile) => getExportStem(fileName) + suffix;
  if (hasExtension(fileName, '.zip')) {
    const { zipFiles } = await import('../formats/file-sink.ts');
    return createResult(new File([await zipFiles(outputs.map((file) => [getName(file), file.content]))], fileName));
  }
  return createResult(
    ...outputs.map((file, index) => new File([file.content], index === 0 ? fileName : getName(file))),
  );
}

/**
 * A mask's classes in the order of their values: the declared ones, then others as they appear. Every survey declares
 * `under construction`, so that class takes a value only if it is used, and a file gives the same values after an import.
 */
function listMaskClasses(buildings: readonly Feature[], declaredNames?: readonly string[]): string[] {
  const defaultNames = DEFAULT_SETTINGS.classes.map(({ name }) => name);
  const usedNames = new Set(buildings.map(getClassName).filter(Boolean));
  const isSkipped = (name: string) => defaultNames.indexOf(name) > 0 && !usedNames.has(name);
  return [...new Set([...(declaredNames ?? defaultNames), ...usedNames])].filter((name) => !isSkipped(name));
}
