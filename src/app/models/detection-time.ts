import { getCoreCount } from '#platform/workers';
import { transformRings } from '../../geo/affine.ts';
import { getTotalArea } from '../../geometry/overlay.ts';
import type { Polygon } from '../../geometry/polygon.ts';
import { formatRuntime, isGpuRuntime, type Runtime } from '../../network/runtime/runtime.ts';
import { isShippedModel, SHIPPED_MODELS } from '../../network/shipped.ts';
import { getFootprint } from '../../raster/image-info.ts';
import { readPreference, writePreference } from '../preferences.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** A shorter run is dominated by start-up time. */
const MIN_TIMED_SECONDS = 8;
/** The memory budget allows this many workers, each of which reads tiles on one core. */
const MAX_WORKER_COUNT = 5;

/** The area of the image, or of the work area if that is smaller. */
function computeDetectionAreaKm2({ image, survey }: Workspace): number {
  const getAreaKm2 = (polygons: readonly Polygon[]) =>
    getTotalArea(polygons.map((polygon) => transformRings(image.placement.crsToGround, polygon))) / 1e6;
  return Math.min(getAreaKm2([[getFootprint(image)]]), getAreaKm2(survey.settings.workArea) || Infinity);
}

const getSpeedKey = (modelId: string, runtime: Runtime) => `seconds-per-km2/${formatRuntime(runtime, 1)}/${modelId}`;

export function recordInferenceSpeed(workspace: Workspace, modelId: string, runtime: Runtime, seconds: number): void {
  if (seconds <= MIN_TIMED_SECONDS) return;
  writePreference(getSpeedKey(modelId, runtime), String(seconds / computeDetectionAreaKm2(workspace)));
}

/** From the last run on `runtime`, or else from the model's benchmark. Undefined for a GPU or a user's model before a run. */
export function estimateDetectionSeconds(workspace: Workspace, modelId: string, runtime?: Runtime): number | undefined {
  if (!runtime) return undefined;
  const measured = Number(readPreference(getSpeedKey(modelId, runtime)));
  if (measured > 0) return measured * computeDetectionAreaKm2(workspace);
  if (isGpuRuntime(runtime) || !isShippedModel(modelId)) return undefined;
  const coreSeconds = SHIPPED_MODELS[modelId].coreSeconds[runtime.kind === 'loopback' ? 'native' : 'wasm'];
  return (coreSeconds * computeDetectionAreaKm2(workspace)) / Math.min(getCoreCount(), MAX_WORKER_COUNT);
}
