import { type DetectionOptions, type Detector, withDetector } from '../detection/detect.ts';
import { findBuildings } from '../detection/find.ts';
import type { Outline } from '../detection/outline.ts';
import type { AnyModel } from '../network/load-model.ts';
import type { DeviceChoice } from '../platform/gpu.ts';
import type { Job } from '../platform/job.ts';
import type { ImageRef } from '../raster/image-ref.ts';
import { openOrthophoto } from '../raster/orthophoto.ts';
import type { Feature } from '../survey/shape.ts';
import type { OperationResult } from './operation.ts';

export interface DetectOptions extends DetectionOptions {
  readonly image: ImageRef;
  readonly model: AnyModel;
  readonly device: DeviceChoice;
}

/** The buildings that one tile completed, at any confidence, before overlaps between regions are resolved. */
export interface DetectedBatch {
  readonly buildings: readonly Outline[];
  /** The default confidence below which a building is hidden. */
  readonly minConfidence: number;
  /** All classes of the model, in its order. */
  readonly classes: readonly string[];
  /** The checkpoint from which a later run can resume. */
  readonly bookmark?: string;
}

export interface DetectJob extends Job {
  readonly onDevice?: (label: string) => void;
  readonly onBatch?: (batch: DetectedBatch) => void;
}

export interface DetectResult extends OperationResult {
  /** The buildings of this run, without overlaps, numbered from north to south. */
  readonly features: Feature[];
}

export function detectBuildings({ model, device, ...options }: DetectOptions, job?: DetectJob): Promise<DetectResult> {
  return withDetector(model, device, (detector) => runDetector(detector, options, job));
}

/** As `detectBuildings`, with a detector that the caller has started. */
export async function runDetector(
  detector: Detector,
  { image: ref, ...options }: Omit<DetectOptions, 'model' | 'device'>,
  { onBatch, ...job }: DetectJob = {},
): Promise<DetectResult> {
  const { minConfidence, classes } = detector;
  const features = await findBuildings(detector, { ref, image: await openOrthophoto(ref) }, options, {
    ...job,
    onBuildings: (buildings, bookmark) => onBatch?.({ buildings, minConfidence, classes, bookmark }),
  });
  return { features, warnings: [] };
}
