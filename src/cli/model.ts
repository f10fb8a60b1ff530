import { readdir, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { RooftraceError } from '../i18n/error.ts';
import { listMissingConfigKeys, type ModelConfig, NORMALISATIONS } from '../network/external/config.ts';
import { type AnyModel, inspectModel, isExternalModel, loadModel } from '../network/load-model.ts';
import { isShippedModel } from '../network/shipped.ts';

/** Each flag overrides the model's own metadata. */
export interface ModelFlags {
  readonly modelResolution?: number;
  readonly normalise?: string;
  readonly modelOutput?: ModelConfig['output'];
  readonly modelClasses?: string;
  readonly threshold?: number;
  readonly scout?: boolean;
}

const CONFIG_FLAGS = { metresPerPixel: '--model-resolution', mean: '--normalise', classes: '--model-classes' };

/** Loads a NAME|PATH argument. The path of a TensorFlow.js model is its model.json or its directory. */
export async function loadModelArgument(name: string, flags: ModelFlags = {}): Promise<AnyModel> {
  const files = await listModelFiles(name);
  if (!isExternalModel(files)) {
    const model = await loadModel({ files }, flags.scout);
    return {
      ...model,
      settings: { ...model.settings, threshold: flags.threshold ?? model.settings.threshold },
    } as AnyModel;
  }
  const { knownConfig, classCount } = await inspectModel(files);
  const overrides = {
    metresPerPixel: flags.modelResolution,
    output: flags.modelOutput,
    classes: flags.modelClasses?.split(',').map((className) => className.trim().replace(/^-$/, '')),
    threshold: flags.threshold,
    ...(flags.normalise !== undefined && parseNormalisation(flags.normalise)),
  };
  const form = {
    ...knownConfig,
    ...Object.fromEntries(Object.entries(overrides).filter(([, value]) => value !== undefined)),
  } as ModelConfig;
  const missing = listMissingConfigKeys(form).map((key) => CONFIG_FLAGS[key]);
  if (missing.length > 0)
    throw new RooftraceError('model.missingFlags', { fileName: name, flags: missing.join(' and ') });
  if (form.classes.length !== (classCount ?? form.classes.length) || !form.classes.some(Boolean)) {
    throw new RooftraceError('model.classCount', { fileName: name, classCount: classCount ?? form.classes.length });
  }
  return loadModel({ files, form });
}

/** An external model's weights may be in other files of its directory, so those follow the main file. */
async function listModelFiles(name: string): Promise<string[]> {
  const isDirectory = !isShippedModel(name) && (await stat(name).catch(() => undefined))?.isDirectory();
  const main = isDirectory ? join(name, 'model.json') : name;
  if (!isExternalModel([main])) return [main];
  return [main, ...(await readdir(dirname(main)).catch(() => [])).map((file) => join(dirname(main), file))];
}

function parseNormalisation(text: string): Pick<ModelConfig, 'mean' | 'deviation'> {
  if (Object.hasOwn(NORMALISATIONS, text)) return NORMALISATIONS[text as keyof typeof NORMALISATIONS];
  const numbers = text.split(',').map(Number);
  if (numbers.length === 6 && numbers.every((value, i) => (i < 3 ? Number.isFinite(value) : value > 0)))
    return { mean: numbers.slice(0, 3), deviation: numbers.slice(3) };
  throw new RooftraceError('model.invalidNormalisation', {
    value: text,
    names: Object.keys(NORMALISATIONS).join(', '),
  });
}
