import { startWorker } from '#platform/workers';
import type { OutlinerWorker } from '../../detection/click/outliner.worker.ts';
import outlinerWorkerUrl from '../../detection/click/outliner.worker.ts?worker&url';
import type { WorkerHandle } from '../../platform/workers.ts';
import { deviceChoice } from '../url-options.ts';
import type { Workspace } from '../workspace/workspace.ts';

const workers = new WeakMap<Workspace, WorkerHandle<OutlinerWorker>>();

/** The workspace's outliner. It starts on first use, and keeps its embeddings until the workspace closes. */
export function getOutlinerWorker(workspace: Workspace): WorkerHandle<OutlinerWorker> {
  const running = workers.get(workspace);
  if (running) return running;
  const { ref, image, signal } = workspace;
  const worker = startWorker<OutlinerWorker>(outlinerWorkerUrl, signal);
  // The next call rejects with the same error.
  worker.call((api) => api.open({ ref, image, device: deviceChoice })).catch(() => {});
  workers.set(workspace, worker);
  return worker;
}
