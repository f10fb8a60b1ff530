import { transfer } from 'comlink';
import { exposeWorkerApi } from '#platform/workers';
import { decodeTensors, encodeTensors } from '../../network/runtime/loopback-protocol.ts';
import { createOnnxSession, getThreadOptions, type OnnxSession } from '../../network/runtime/onnx-session.ts';

const sessions = new Map<string, Promise<OnnxSession>>();

const api = {
  /** `graph` is in shared memory, so passing it with every call copies nothing. */
  async run(hash: string, graph: Uint8Array, inputs: Uint8Array, workerCount: number): Promise<Uint8Array> {
    const session = await sessions.getOrInsertComputed(hash, () =>
      createOnnxSession(graph.slice(), 'cpu', getThreadOptions(workerCount)),
    );
    const outputs = encodeTensors(await session.run(decodeTensors(inputs)));
    return transfer(outputs, [outputs.buffer]);
  },

  async release(hash: string): Promise<void> {
    const session = sessions.get(hash);
    sessions.delete(hash);
    await (await session?.catch(() => undefined))?.[Symbol.asyncDispose]();
  },
};

export type InferenceWorker = typeof api;

exposeWorkerApi(api);
