import { RooftraceError } from '../../i18n/error.ts';
import { getThreadGpu } from '../../platform/gpu.ts';
import { createOnnxSession } from '../runtime/onnx-session.ts';
import { type Runtime, WASM_RUNTIME } from '../runtime/runtime.ts';
import type { ExternalProgram } from './program.ts';

export interface SessionOutput {
  readonly shape: readonly number[];
  readonly values: ArrayLike<number | bigint>;
  /** Whether each value is a class index instead of a score. */
  readonly isClassIndex: boolean;
}

export interface ExternalSession extends AsyncDisposable {
  /** A dynamic dimension is not positive. */
  readonly inputShape: readonly number[];
  run(values: Float32Array, shape: number[]): Promise<SessionOutput>;
}

/** The loopback server accepts only traced graphs, and a TensorFlow.js graph has no native runtime. */
export function supportsRuntime({ kind }: ExternalProgram, runtime: Runtime): boolean {
  return runtime.kind === 'onnx' ? kind === 'onnx' || runtime.provider === 'wasm' : runtime.kind === 'webgpu';
}

export function createExternalSession(program: ExternalProgram, runtime = WASM_RUNTIME): Promise<ExternalSession> {
  return program.kind === 'onnx' ? loadOnnxProgram(program, runtime) : loadGraphProgram(program, runtime);
}

async function loadOnnxProgram(
  { bytes, dataFiles }: ExternalProgram & { kind: 'onnx' },
  runtime: Runtime,
): Promise<ExternalSession> {
  const externalData = [...dataFiles].map(([path, data]) => ({ path, data }));
  const session = await createOnnxSession(bytes, runtime.kind === 'onnx' ? runtime.provider : 'webgpu', {
    externalData,
  });
  const [input, ...otherInputs] = session.inputMetadata;
  if (otherInputs.length > 0 || !input.isTensor || input.type !== 'float32')
    throw new RooftraceError('model.inputType');
  return {
    inputShape: input.shape.map((size) => (typeof size === 'number' ? size : -1)),
    async run(values, shape) {
      const [output] = await session.run([{ values, shape }]);
      const isFloat = [Float16Array, Float32Array, Float64Array].some((type) => output.values instanceof type);
      return { ...output, isClassIndex: !isFloat };
    },
    [Symbol.asyncDispose]: () => session[Symbol.asyncDispose](),
  };
}

async function loadGraphProgram(
  { json, dataFiles }: ExternalProgram & { kind: 'graph' },
  runtime: Runtime,
): Promise<ExternalSession> {
  const [tf, { loadGraphModelSync }] = await Promise.all([
    import('@tensorflow/tfjs-core'),
    import('@tensorflow/tfjs-converter'),
  ]);
  const gpu = runtime.kind === 'webgpu' ? await getThreadGpu(runtime.device) : undefined;
  if (gpu) await (await import('../webgpu-backend.ts')).startWebGpuBackend(gpu);
  else await (await import('../wasm-backend.ts')).startWasmBackend();
  const model = loadGraphModelSync([JSON.parse(json), await new Blob([...dataFiles.values()]).arrayBuffer()]);
  if (model.inputs.length !== 1) throw new RooftraceError('model.inputType');
  const run: ExternalSession['run'] = async (values, shape) => {
    const outputs = tf.tidy(() => [model.execute(tf.tensor(values, shape))].flat());
    const [output] = outputs;
    return {
      shape: output.shape,
      isClassIndex: output.dtype !== 'float32',
      values: await output.data().finally(() => tf.dispose(outputs)),
    };
  };
  return {
    inputShape: model.inputs[0].shape ?? [-1, -1, -1, 3],
    run: gpu ? (values, shape) => gpu.runExclusive(() => run(values, shape)) : run,
    [Symbol.asyncDispose]: async () => model.dispose(),
  };
}
