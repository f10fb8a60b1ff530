import { getThreadGpu } from '../../platform/gpu.ts';
import { getTensorSpec, type HostTensor, type Session, type TensorSpec } from '../host-tensor.ts';
import { createGraphSession } from './graph-session.ts';
import { isGpuRuntime, type Runtime } from './runtime.ts';
import { type TensorFunction, traceToOnnx } from './tensor-function.ts';

async function createSession(source: TensorFunction, specs: readonly TensorSpec[], runtime: Runtime): Promise<Session> {
  if (runtime.kind !== 'webgpu') {
    return createGraphSession(traceToOnnx(source, specs, { isForCpu: !isGpuRuntime(runtime) }), runtime);
  }
  const { createWebGpuSession } = await import('./webgpu-session.ts');
  return createWebGpuSession(source, await getThreadGpu(runtime.device));
}

/**
 * Runs a function of tensors on the first of `runtimes` that works. The function is compiled once for each set of
 * input shapes, so callers should keep those few.
 */
export function compileFunction(source: TensorFunction, runtimes: readonly Runtime[]): Session {
  const sessions = new Map<string, Promise<Session>>();
  let runtimeIndex = 0;
  const run = async (inputs: readonly HostTensor[]): Promise<HostTensor[]> => {
    const index = runtimeIndex;
    const specs = inputs.map(getTensorSpec);
    const key = JSON.stringify([index, specs]);
    const session = sessions.get(key) ?? createSession(source, specs, runtimes[index]);
    sessions.set(key, session);
    try {
      return await (await session).run(inputs);
    } catch (error) {
      if (index === runtimes.length - 1) throw error;
      runtimeIndex = Math.max(runtimeIndex, index + 1);
      return run(inputs);
    }
  };
  return {
    run,
    async [Symbol.asyncDispose]() {
      await Promise.allSettled(sessions.values().map(async (session) => (await session)[Symbol.asyncDispose]()));
      sessions.clear();
    },
  };
}
