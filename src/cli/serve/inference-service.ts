import { LRUCache } from 'lru-cache';
import { getCoreCount, startWorker } from '#platform/workers';
import type { WorkerHandle } from '../../platform/workers.ts';
import type { InferenceWorker } from './inference.worker.ts';
import inferenceWorkerUrl from './inference.worker.ts?worker&url';

const MAX_GRAPH_COUNT = 6;
/** A browser opens at most six connections to one host. With more cores, each session has several threads. */
const WORKER_COUNT = Math.min(getCoreCount(), 6);
/** An unused graph and its sessions are released after this time. A client then uploads it again. */
const GRAPH_IDLE_MILLISECONDS = 10 * 60_000;

interface Slot {
  readonly worker: WorkerHandle<InferenceWorker>;
  pendingCount: number;
}

/** Runs stored graphs on native ONNX Runtime, in workers that start when all running ones are busy. */
export function createInferenceService() {
  const slots: Slot[] = [];
  const graphs = new LRUCache<string, Uint8Array>({
    max: MAX_GRAPH_COUNT,
    ttl: GRAPH_IDLE_MILLISECONDS,
    ttlAutopurge: true,
    updateAgeOnGet: true,
    dispose(_, hash) {
      for (const { worker } of slots) worker.call((api) => api.release(hash)).catch(() => {});
    },
  });

  const selectSlot = (): Slot => {
    const [leastBusy] = slots.toSorted((a, b) => a.pendingCount - b.pendingCount);
    if (leastBusy?.pendingCount === 0 || slots.length >= WORKER_COUNT) return leastBusy;
    const slot = { worker: startWorker<InferenceWorker>(inferenceWorkerUrl), pendingCount: 0 };
    slots.push(slot);
    return slot;
  };

  return {
    hasGraph: (hash: string) => graphs.has(hash),

    storeGraph(hash: string, graph: Uint8Array): void {
      if (graphs.has(hash)) return;
      const shared = new Uint8Array(new SharedArrayBuffer(graph.length));
      shared.set(graph);
      graphs.set(hash, shared);
    },

    /** Takes and gives encoded tensors. Gives undefined if no graph is stored under `hash`. */
    async runGraph(hash: string, inputs: Uint8Array): Promise<Uint8Array | undefined> {
      const graph = graphs.get(hash);
      if (!graph) return undefined;
      const slot = selectSlot();
      slot.pendingCount++;
      return slot.worker.call((api) => api.run(hash, graph, inputs, WORKER_COUNT)).finally(() => slot.pendingCount--);
    },
  };
}
