import type { Session } from '../host-tensor.ts';
import { createLoopbackSession } from './loopback-session.ts';
import { createOnnxSession, getThreadOptions } from './onnx-session.ts';
import type { Runtime } from './runtime.ts';

export type GraphRuntime = Exclude<Runtime, { kind: 'webgpu' }>;

/** Loads a traced graph. With `workerCount`, a native session takes one worker's share of the cores. */
export function createGraphSession(
  graph: Uint8Array<ArrayBuffer>,
  runtime: GraphRuntime,
  workerCount?: number,
): Promise<Session> {
  if (runtime.kind === 'loopback') return createLoopbackSession(graph, runtime.url);
  const options = workerCount && runtime.provider === 'cpu' ? getThreadOptions(workerCount) : {};
  return createOnnxSession(graph, runtime.provider, options);
}
