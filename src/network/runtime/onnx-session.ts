import type { InferenceSession } from 'onnxruntime-web';
import pLimit from 'p-limit';
import { importOnnxRuntime, runUninterrupted } from '#platform/onnx';
import { getCoreCount } from '#platform/workers';
import type { OnnxProvider } from '../../platform/onnx.ts';
import type { HostTensor, Session } from '../host-tensor.ts';

export interface OnnxSession extends Session {
  readonly inputMetadata: InferenceSession['inputMetadata'];
}

/** The WebGPU build of ONNX Runtime hangs if two calls overlap. */
const limit = pLimit(1);
const runSerially = <T>(run: () => Promise<T>) => limit(() => runUninterrupted(run));

/** Options for a native session that is one of `sessionCount` running at once. Together they use every core. */
export const getThreadOptions = (sessionCount: number): InferenceSession.SessionOptions => ({
  intraOpNumThreads: Math.ceil(getCoreCount() / sessionCount),
  // A spinning thread would take its core from reading and outlining.
  extra: { session: { intra_op: { allow_spinning: '0' } } },
});

/** By default a session has one thread, and workers fill the cores, which needs no cross-origin isolation. */
export async function createOnnxSession(
  model: Uint8Array,
  provider: OnnxProvider,
  options: InferenceSession.SessionOptions = {},
): Promise<OnnxSession> {
  const ort = await runSerially(() => importOnnxRuntime(provider));
  ort.env.wasm.numThreads = 1;
  ort.env.logLevel = 'fatal';
  const session = await runSerially(() =>
    ort.InferenceSession.create(model, {
      executionProviders: [provider],
      intraOpNumThreads: 1,
      // A memory pattern is allocated beside the arena of the first run, which doubles the activations' memory.
      enableMemPattern: false,
      logSeverityLevel: 4,
      ...options,
    }),
  );
  return {
    inputMetadata: session.inputMetadata,
    async run(inputs) {
      const feeds = inputs.map(({ values, shape }, i) => [
        session.inputNames[i],
        new ort.Tensor(values as Float32Array, shape),
      ]);
      const outputs = await runSerially(() => session.run(Object.fromEntries(feeds)));
      return session.outputNames.map((name) => ({
        shape: outputs[name].dims,
        values: outputs[name].data as HostTensor['values'],
      }));
    },
    [Symbol.asyncDispose]: () => runSerially(() => session.release()),
  };
}
