import { exposeWorkerApi } from '#platform/workers';
import type { Shape } from '../survey/shape.ts';
import type { ImageJob } from './operation.ts';
import type { SurveySource } from './source.ts';

/** The operations that need nothing but their options, so that the app can run them off the main thread by name. */
const OPERATIONS = {
  check: async () => (await import('./check.ts')).checkSource,
  compare: async () => (await import('./compare.ts')).compareBuildings,
  deliver: async () => (await import('./deliver.ts')).deliverSurvey,
  readRegister: async () => (await import('./register.ts')).readRegister,
  export: async () => (await import('./export.ts')).exportFeatures,
};

export type Operations = { [Name in keyof typeof OPERATIONS]: Awaited<ReturnType<(typeof OPERATIONS)[Name]>> };

const receivedShapes: Shape[] = [];

const api = {
  /** A survey source's shapes arrive in parts, before `run`. */
  appendShapes: (shapes: readonly Shape[]) => void receivedShapes.push(...shapes),

  async run(
    name: keyof Operations,
    options: object,
    onProgress: ImageJob['onProgress'],
    readImage: ImageJob['readImage'],
  ): Promise<unknown> {
    const operation: (options: never, job: ImageJob) => Promise<unknown> = await OPERATIONS[name]();
    const { source } = options as { source?: Partial<SurveySource> };
    if (source?.content) Object.assign(source.content, { shapes: receivedShapes });
    return operation(options as never, { onProgress, readImage });
  },
};

export type OperationsWorker = typeof api;

exposeWorkerApi(api);
