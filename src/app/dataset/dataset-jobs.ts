import { proxy } from 'comlink';
import { startWorker } from '#platform/workers';
import type { DatasetFormat } from '../../formats/dataset/dataset.ts';
import { computeSum } from '../../geometry/numbers.ts';
import type { TileErrors } from '../../operations/find-label-errors.ts';
import type { Progress } from '../../platform/job.ts';
import type { WorkerHandle } from '../../platform/workers.ts';
import { formatCount, t, translateMessage } from '../language/translate.ts';
import { resolveActiveModel } from '../models/active-model.ts';
import { showError, showInfo } from '../notices/notify.ts';
import { chooseZipFile } from '../training-data/choose-zip-file.ts';
import { downloadBlob } from '../ui/files.ts';
import { deviceChoice } from '../url-options.ts';
import type { DatasetWorker } from './dataset.worker.ts';
import datasetWorkerUrl from './dataset.worker.ts?worker&url';
import {
  addTileLabels,
  type DatasetSession,
  listCorrections,
  setDatasetJob,
  setTileErrors,
  useDatasetSlice,
} from './dataset-slice.ts';

/** Results reach the list at most this often, because each update sorts every tile. */
const UPDATE_INTERVAL_MS = 500;
const SCAN_BATCH_SIZE = 32;

type JobWork = (worker: WorkerHandle<DatasetWorker>, onProgress: (progress: Progress) => void) => Promise<void>;

/** Runs `work` on a worker of its own, so that tiles keep opening, and so that cancelling can stop it. */
async function runDatasetJob({ name, files, lifetime }: DatasetSession, title: string, work: JobWork) {
  const controller = new AbortController();
  const signal = AbortSignal.any([controller.signal, lifetime.signal]);
  const job = { title, cancel: () => controller.abort() };
  setDatasetJob(job);
  try {
    await using worker = startWorker<DatasetWorker>(datasetWorkerUrl, signal);
    await worker.call((api) => api.open(name, files));
    await work(worker, (progress) => signal.aborted || setDatasetJob({ ...job, progress }));
  } catch (error) {
    if (!signal.aborted) showError(error);
  } finally {
    controller.abort();
    if (!lifetime.signal.aborted) setDatasetJob(undefined);
  }
}

/** Without `format`, the dataset keeps its own layout. */
export async function exportOpenDataset(session: DatasetSession, format?: DatasetFormat): Promise<void> {
  const zipName = `${session.name.replace(/\.zip$/i, '')}.${format ?? 'corrected'}.zip`;
  const file = await chooseZipFile(zipName, computeSum([...session.files.values()].map(({ size }) => size)));
  const corrections = listCorrections();
  await runDatasetJob(session, t`Exporting`, async (worker, onProgress) => {
    const { zip, result } = await worker.call((api) => api.exportZip({ format, corrections }, file, proxy(onProgress)));
    if (zip) downloadBlob(zip, zipName);
    showInfo(
      [t`Exported ${formatCount(result.tileCount, 'tiles')}.`, ...result.warnings.map(translateMessage)].join(' '),
    );
  });
}

/** Sorts the list as results arrive, so cancelling keeps those so far. */
export async function findErrorsInDataset(session: DatasetSession): Promise<void> {
  const { ref: model } = await resolveActiveModel();
  const pixelSize = useDatasetSlice
    .getState()
    .records.values()
    .find((record) => record.pixelSize)?.pixelSize;
  const options = { model, device: deviceChoice, pixelSize, corrections: listCorrections() };
  await runDatasetJob(session, t`Finding label errors`, async (worker, onProgress) => {
    let results: TileErrors[] = [];
    const publish = () => session.lifetime.signal.aborted || setTileErrors(results);
    const timer = setInterval(publish, UPDATE_INTERVAL_MS);
    const onTile = (result: TileErrors) => onProgress({ done: results.push(result), total: session.tiles.length });
    try {
      results = [...(await worker.call((api) => api.findLabelErrors(options, proxy(onTile))))];
    } finally {
      clearInterval(timer);
      publish();
    }
  });
}

/** Reads which labels each tile has, for as long as the list is filtered by class. */
export async function scanTileLabels({ tiles, worker }: DatasetSession, signal: AbortSignal): Promise<void> {
  const { tileLabels } = useDatasetSlice.getState();
  const ids = tiles.map(({ id }) => id).filter((id) => !tileLabels.has(id));
  let entries: [string, number[]][] = [];
  let lastUpdateTime = -Infinity;
  for (let start = 0; start < ids.length; start += SCAN_BATCH_SIZE) {
    const batch = ids.slice(start, start + SCAN_BATCH_SIZE);
    const labels = await worker.call((api) => api.listLabels(batch));
    if (signal.aborted) return;
    entries.push(...batch.map((id, i): [string, number[]] => [id, labels[i]]));
    if (performance.now() - lastUpdateTime < UPDATE_INTERVAL_MS && start + SCAN_BATCH_SIZE < ids.length) continue;
    addTileLabels(entries);
    entries = [];
    lastUpdateTime = performance.now();
  }
}
