import { createExternalPredictor } from './external/predictor.ts';
import type { AnyModel, ExternalModel } from './load-model.ts';
import type { Model } from './model-file.ts';
import { createGraphSession, type GraphRuntime } from './runtime/graph-session.ts';
import { isGpuRuntime, type Runtime } from './runtime/runtime.ts';
import type { ImageSize } from './tensors.ts';
import type { Predictor } from './tile-predictor.ts';

/** A model prepared for one runtime and one tile size. Plain data, so one thread can prepare it for many workers. */
export type PredictorSource =
  | { readonly kind: 'graph'; readonly graph: Uint8Array<ArrayBuffer>; readonly runtime: GraphRuntime }
  | {
      readonly kind: 'webgpu';
      readonly model: Model;
      readonly scale: number;
      readonly runtime: Runtime & { kind: 'webgpu' };
    }
  | { readonly kind: 'external'; readonly model: ExternalModel; readonly runtime: Runtime };

/** The network runs at `scale` times the size of the tile. */
export async function preparePredictor(
  model: AnyModel,
  { width, height }: ImageSize,
  runtime: Runtime,
  scale = 1,
): Promise<PredictorSource> {
  if ('program' in model) return { kind: 'external', model, runtime };
  if (runtime.kind === 'webgpu') return { kind: 'webgpu', model, scale, runtime };
  // TensorFlow.js loads only in the thread that traces.
  const [{ createTileFunction }, { traceToOnnx }] = await Promise.all([
    import('./tile-function.ts'),
    import('./runtime/tensor-function.ts'),
  ]);
  const input = { shape: [1, height, width, 4], dtype: 'uint8' } as const;
  const graph = traceToOnnx(createTileFunction(model, scale), [input], { isForCpu: !isGpuRuntime(runtime) });
  return { kind: 'graph', graph, runtime };
}

/** `workerCount` is the number of threads that run such a predictor at once. */
export async function createPredictor(source: PredictorSource, workerCount?: number): Promise<Predictor> {
  if (source.kind === 'external') return createExternalPredictor(source.model, source.runtime);
  if (source.kind === 'webgpu') {
    const { createWebGpuPredictor } = await import('./webgpu-predictor.ts');
    return createWebGpuPredictor(source.model, source.scale, source.runtime.device);
  }
  const session = await createGraphSession(source.graph, source.runtime, workerCount);
  return {
    async predict({ data, width, height }) {
      const values = new Uint8Array(data.buffer, data.byteOffset, data.length);
      const [output] = await session.run([{ shape: [1, height, width, 4], values }]);
      return output.values as Uint8Array;
    },
    [Symbol.asyncDispose]: () => session[Symbol.asyncDispose](),
  };
}
