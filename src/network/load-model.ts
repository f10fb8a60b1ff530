import { readShippedModel } from '#platform/assets';
import { type FileRef, readAll } from '../platform/files.ts';
import type { ModelConfig, ModelInspection } from './external/config.ts';
import { hasEdgeChannel } from './external/deepness.ts';
import { listBuildingClasses } from './external/probabilities.ts';
import { type ExternalProgram, findMainFile, openModelFile, readProgram } from './external/program.ts';
import { wrapModelErrors } from './model-errors.ts';
import { decodeModel, type Model, type ModelSettings } from './model-file.ts';
import { isShippedModel } from './shipped.ts';

/** A shipped model's name or a model's files. Plain data. */
export interface ModelRef {
  readonly files: readonly FileRef[];
  /** Required for an external model. */
  readonly form?: ModelConfig;
}

/** The settings that tiling and outlining need. */
export interface InferenceSettings extends Omit<ModelSettings, 'architecture'> {
  /** In pixels. Set if every tile must have the model's own size. */
  readonly fixedOverlap?: number;
}

export interface ExternalModel {
  readonly program: ExternalProgram;
  readonly config: ModelConfig;
  readonly settings: InferenceSettings;
  /** Whether the last output channel encodes roof edges, as in a file from `exportOnnxModel`. */
  readonly hasEdgeChannel: boolean;
}

export type AnyModel = (Model | ExternalModel) & {
  /** A cheaper model that finds the tiles on which this one must run. */
  readonly scout?: Model;
};

const DEFAULT_OVERLAP_FRACTION = 1 / 8;

export const isExternalModel = (files: readonly FileRef[]) => findMainFile(files) !== undefined;

export async function loadRooftraceModel([source]: readonly FileRef[]): Promise<Model> {
  if (isShippedModel(source)) return decodeModel(source, await readShippedModel(source));
  const file = await openModelFile(source);
  return decodeModel(file.name, await readAll(file));
}

export async function loadModel({ files, form: config }: ModelRef, usesScout = true): Promise<AnyModel> {
  if (!config) {
    // `fast` is known to see what `accurate` sees, but not what a tuned model has learnt.
    const hasScout = usesScout && files[0] === 'accurate';
    return { ...(await loadRooftraceModel(files)), scout: hasScout ? await loadRooftraceModel(['fast']) : undefined };
  }
  const { metresPerPixel, threshold, tile, overlap = DEFAULT_OVERLAP_FRACTION } = config;
  const fixedOverlap = Math.max(8, Math.min(120, Math.round(tile * Math.min(overlap, 0.4))));
  const program = await readProgram(files);
  return {
    program,
    config,
    settings: { classes: listBuildingClasses(config), metresPerPixel, threshold, tile, fixedOverlap },
    hasEdgeChannel: program.kind === 'onnx' && hasEdgeChannel(program.bytes),
  };
}

/** Derives what it can of an external model's configuration. Throws if the model cannot run. */
export async function inspectModel(files: readonly FileRef[]): Promise<ModelInspection> {
  const program = await readProgram(files);
  const { inspectProgram } = await import('./external/inspect.ts');
  return wrapModelErrors('model.unusable', program.name, () => inspectProgram(program));
}
