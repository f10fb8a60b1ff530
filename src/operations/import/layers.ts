import type { VectorData } from '../../formats/vector/data.ts';
import { type PlacementOptions, placeLayers } from '../../formats/vector/place.ts';
import { readSource, type VectorSource } from '../../formats/vector/source.ts';
import { createMessage, type Message } from '../../i18n/catalog.ts';
import { createError, RooftraceError } from '../../i18n/error.ts';
import type { FileRef } from '../../platform/files.ts';
import type { OperationResult } from '../operation.ts';
import type { ImportChoices } from './choices.ts';
import { type ClassSelection, selectClasses } from './select-classes.ts';
import { selectLayers } from './select-layers.ts';

type ImportTarget = Pick<PlacementOptions, 'image' | 'crs' | 'keepsOffImageFeatures'>;

export interface ImportLayersOptions extends ImportChoices, ImportTarget {
  /** A vector file or a mask, with its sidecars. */
  readonly files: readonly FileRef[];
}

export interface ImportedLayers extends VectorData, OperationResult {}

/** The layers and classes to import. `ambiguity` is set if nothing in the file decides between several. */
export interface LayerPlan extends Omit<ClassSelection, 'warning' | 'mismatch'>, OperationResult {
  readonly ambiguity?: Message;
}

/** Reads polygons without a preview, and therefore refuses to guess between equal choices. */
export async function importLayers({ files, ...options }: ImportLayersOptions): Promise<ImportedLayers> {
  const source = await readSource(files, { encoding: options.encoding, crs: options.fileCrs });
  const plan = planLayers(source, options);
  if (plan.ambiguity) throw createError(plan.ambiguity);
  return applyLayerPlan(source, plan, options);
}

export function planLayers(source: VectorSource, choices: ImportChoices): LayerPlan {
  const { layers, ambiguity, warning: layerWarning } = selectLayers(source, choices);
  const hasClasses = choices.role !== 'workArea' && choices.role !== 'homesteads';
  const {
    warning: classWarning,
    mismatch,
    ...classes
  } = selectClasses(source.fileName, layers, hasClasses ? choices : {});
  // With a role, a command has several files, and the choice may be meant for another.
  if (mismatch && !choices.role) throw createError(mismatch);
  return {
    ...classes,
    ambiguity,
    warnings: [layerWarning, classWarning, mismatch].filter((message) => message !== undefined),
  };
}

/** A file without any feature is a valid list of buildings, as a detection on empty land writes it. Any other empty result is an error. */
export function applyLayerPlan(
  source: VectorSource,
  plan: LayerPlan,
  options: ImportChoices & ImportTarget,
): ImportedLayers {
  const { fileName } = source;
  const warnings = [...plan.warnings];
  const data = placeLayers(
    { ...source, layers: plan.layers },
    { ...options, onWarning: (warning) => warnings.push(warning) },
  );
  if (data.layers.some(({ features }) => features.length > 0)) return { ...data, warnings };
  const featureCount = source.layers.reduce((sum, { features, skipped }) => sum + features.length + skipped, 0);
  if (featureCount === 0 && options.role === 'buildings')
    return { ...data, warnings: [createMessage('import.noFeatures', { fileName })] };
  if (plan.availableClasses.length > 0 && plan.classNames.length === 0)
    throw new RooftraceError('import.noBuildingClass', { fileName, availableNames: plan.availableClasses.join(', ') });
  throw featureCount === 0
    ? new RooftraceError('import.noFeatures', { fileName })
    : new RooftraceError('import.noPolygons', { fileName, featureCount });
}
