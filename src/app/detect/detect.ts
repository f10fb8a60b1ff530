import { proxy } from 'comlink';
import { version } from '../../../package.json';
import { computeSha256 } from '../../raster/fingerprint.ts';
import { combineEdits } from '../../survey/edit.ts';
import { startDetectionRun } from '../../survey/edits/suggestions.ts';
import { useJobSlice } from '../jobs/job-slice.ts';
import { runJob, type WorkerJobContext } from '../jobs/run-job.ts';
import { formatCount, t } from '../language/translate.ts';
import type { MapView } from '../map/map-view.ts';
import { useViewportSlice } from '../map/viewport-slice.ts';
import { resolveActiveModel } from '../models/active-model.ts';
import { recordInferenceSpeed } from '../models/detection-time.ts';
import { refreshExpectedRuntime, setDeviceName } from '../models/model-slice.ts';
import { showInfo } from '../notices/notify.ts';
import { getLiftingOptions } from '../shadows/lifting.ts';
import { useShadowSlice } from '../shadows/shadow-slice.ts';
import { deviceChoice } from '../url-options.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { DetectionEvent, DetectionWorker } from './detection.worker.ts';
import { setDetecting, useDetectionSlice } from './detection-slice.ts';
import { takeDetectionWorker } from './standby-worker.ts';

/** Resumes an unfinished run of the same model over the same area, or else starts a new one. */
async function detectInWorker(workspace: Workspace, { worker, signal, onProgress }: WorkerJobContext<DetectionWorker>) {
  const { ref, imagery, survey, history } = workspace;
  const { isOn, detectsLifted } = useShadowSlice.getState();
  const lifting = isOn && detectsLifted ? await getLiftingOptions(imagery) : undefined;
  const { workArea, detection } = survey.settings;
  const model = await resolveActiveModel();
  const request = await computeSha256([
    JSON.stringify([version, model.id, workArea, lifting?.rule, lifting?.strength]),
  ]);
  const unfinished = detection?.request === request ? detection : undefined;
  const bookmark = unfinished?.bookmark;

  const suggestions = startDetectionRun(survey, unfinished?.runId);
  const { runId } = suggestions;
  let isUndone = false;
  let storedProgress = detection;
  const onEvent = ({ progress, device, batch }: DetectionEvent) => {
    if (signal.aborted) return;
    if (progress) onProgress(progress);
    if (device) setDeviceName(device);
    if (!batch) return;
    // Once the user has undone a part of this run, a bookmark past that part would leave a gap in the next.
    isUndone ||= survey.settings.detection !== storedProgress;
    storedProgress = isUndone ? null : { request, runId, bookmark: batch.bookmark ?? bookmark };
    const confidenceChange =
      batch.minConfidence === survey.settings.modelConfidence ? {} : { modelConfidence: batch.minConfidence };
    history.commit(
      combineEdits([
        suggestions.add(batch.buildings, batch.minConfidence, batch.classes),
        { settings: { detection: storedProgress, ...confidenceChange } },
      ]),
      suggestions,
    );
  };
  const startTime = performance.now();
  const options = {
    image: ref,
    model: model.ref,
    device: deviceChoice,
    lifting,
    focus: useViewportSlice.getState().centre,
    area: workArea,
    bookmark,
  } as const;
  await worker.call((api) => api.detect(options, proxy(onEvent)));
  const seconds = (performance.now() - startTime) / 1000;
  if (bookmark === undefined)
    void refreshExpectedRuntime().then((runtime) => recordInferenceSpeed(workspace, model.id, runtime, seconds));
  history.commit(combineEdits([suggestions.finish(), { settings: { detection: null } }]), suggestions);

  const addedCount = survey
    .listShown('buildings')
    .filter((shape) => shape.runId === runId && shape.status === 'suggested').length;
  showInfo(
    addedCount > 0
      ? t`Found ${formatCount(addedCount, 'buildings')}. Check them under Review, or correct them with the tools on the left.`
      : t`Found no new buildings.`,
  );
}

let activeRun: Promise<void> | undefined;

export function runDetection({ workspace }: MapView): Promise<void> {
  activeRun = runJob({ title: t`Detecting`, group: 'model' }, async (job) => {
    await using worker = takeDetectionWorker(workspace, job.signal);
    setDetecting(true);
    await detectInWorker(workspace, { ...job, worker }).finally(() => setDetecting(false));
  });
  return activeRun;
}

/** Cancels the detection in progress, if any, and starts one with the active model. */
export async function restartDetection(mapView: MapView): Promise<void> {
  if (useDetectionSlice.getState().isDetecting) {
    useJobSlice
      .getState()
      .jobs.find(({ group }) => group === 'model')
      ?.cancel();
    await activeRun;
  }
  await runDetection(mapView);
}
