import { useEffect } from 'react';
import { startWorker } from '#platform/workers';
import { isShippedModel } from '../../network/shipped.ts';
import type { WorkerHandle } from '../../platform/workers.ts';
import { useReadingSlice } from '../imagery/reading-slice.ts';
import { useJobSlice } from '../jobs/job-slice.ts';
import { useViewportSlice } from '../map/viewport-slice.ts';
import { getActiveModel, useActiveModel } from '../models/active-model.ts';
import { useSurvey } from '../state/use-survey.ts';
import { deviceChoice } from '../url-options.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { DetectionWorker } from './detection.worker.ts';
import detectionWorkerUrl from './detection.worker.ts?worker&url';

/** A smaller image, such as a dataset's tile, is often opened only to look at it. */
const MIN_IMAGE_PIXELS = 25e6;
/** Lets the first view render, and skips the moment before a pyramid build reports progress. */
const START_DELAY_MILLISECONDS = 500;
const IDLE_TIMEOUT_MILLISECONDS = 120_000;

interface Standby {
  readonly ref: Workspace['ref'];
  readonly modelId: string;
  readonly worker: WorkerHandle<DetectionWorker>;
}

let standby: Standby | undefined;

function stopStandbyWorker(): void {
  standby?.worker.stop();
  standby = undefined;
}

function startStandbyWorker({ ref }: Workspace): void {
  const { id: modelId, ref: model } = getActiveModel();
  const worker = startWorker<DetectionWorker>(detectionWorkerUrl);
  standby = { ref, modelId, worker };
  const request = { image: ref, model, device: deviceChoice, focus: useViewportSlice.getState().centre };
  // The call rejects when the worker is stopped or crashes.
  worker.call((api) => api.warmUp(request)).catch(() => standby?.worker === worker && stopStandbyWorker());
}

/**
 * Loads the model in a worker while detection is the likely next step, which spares the user seconds of tracing and
 * compiling. The worker's memory is released when any other job starts, and after a timeout.
 */
export function useStandbyWorker(workspace: Workspace): void {
  const modelId = useActiveModel().id;
  const isRead = useReadingSlice(({ reading }) => !reading);
  const isIdle = useJobSlice(({ jobs }) => jobs.length === 0);
  const isUnstarted = useSurvey(({ lastNumbers }) => lastNumbers.buildings === 0);
  const isLarge = workspace.image.width * workspace.image.height >= MIN_IMAGE_PIXELS;
  const isExpected = isRead && isIdle && isUnstarted && isLarge;
  useEffect(() => {
    if (!isExpected || !isShippedModel(modelId)) return undefined;
    const timers = [
      setTimeout(startStandbyWorker, START_DELAY_MILLISECONDS, workspace),
      setTimeout(stopStandbyWorker, IDLE_TIMEOUT_MILLISECONDS),
    ];
    return () => {
      for (const timer of timers) clearTimeout(timer);
      stopStandbyWorker();
    };
  }, [workspace, modelId, isExpected]);
}

/** The standby worker if it holds this image and the active model, or else a new one. Aborting `signal` stops it. */
export function takeDetectionWorker({ ref }: Workspace, signal: AbortSignal): WorkerHandle<DetectionWorker> {
  if (standby?.ref !== ref || standby.modelId !== getActiveModel().id) return startWorker(detectionWorkerUrl, signal);
  const { worker } = standby;
  standby = undefined;
  signal.addEventListener('abort', () => worker.stop(signal.reason));
  return worker;
}
