import { useEffect, useState } from 'react';
import { startWorker } from '#platform/workers';
import type { ImportChoices } from '../../operations/import/choices.ts';
import type { ImportWorker } from '../../operations/import/import.worker.ts';
import importWorkerUrl from '../../operations/import/import.worker.ts?worker&url';
import type { ImportPreview } from '../../operations/import/preview.ts';
import type { WorkerHandle } from '../../platform/workers.ts';
import type { ImageInfo } from '../../raster/image-info.ts';
import { showError } from '../notices/notify.ts';

/** The latest preview of `files`. `isCurrent` is false while it is still that of earlier choices. */
export function useImportPreview(files: readonly File[], image: ImageInfo, choices: ImportChoices) {
  const [worker, setWorker] = useState<WorkerHandle<ImportWorker>>();
  const [latest, setLatest] = useState<{ choices: ImportChoices; preview: ImportPreview }>();
  useEffect(() => {
    const handle = startWorker<ImportWorker>(importWorkerUrl);
    handle.call((api) => api.open(files, image)).then(() => setWorker(handle), reportFailure);
    return () => handle.stop();
  }, [files, image]);
  useEffect(() => {
    let isStale = false;
    worker
      ?.call((api) => api.preview(choices))
      .then((preview) => isStale || setLatest({ choices, preview }), reportFailure);
    return () => {
      isStale = true;
    };
  }, [worker, choices]);
  return { preview: latest?.preview, isCurrent: latest?.choices === choices };
}

function reportFailure(error: Error): void {
  if (error.name !== 'AbortError') showError(error);
}
