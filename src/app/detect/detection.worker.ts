import { exposeWorkerApi } from '#platform/workers';
import { createDetector, type Detector } from '../../detection/detect.ts';
import { loadModel, type ModelRef } from '../../network/load-model.ts';
import { type DetectedBatch, type DetectOptions, runDetector } from '../../operations/detect.ts';
import type { Progress } from '../../platform/job.ts';

export interface DetectionEvent {
  readonly progress?: Progress;
  readonly device?: string;
  readonly batch?: DetectedBatch;
}

type DetectionRequest = Omit<DetectOptions, 'model'> & { readonly model: ModelRef };

let warmDetector: Promise<Detector | undefined> | undefined;
/** Each message has its own copy of the reference, but the detector recognises an open image by identity. */
let warmImage: DetectOptions['image'] | undefined;

const api = {
  /** Prepares for a `detect` with the same image, model and device. On failure, `detect` starts anew and reports the error. */
  async warmUp({ model, device, image, ...options }: DetectionRequest): Promise<void> {
    const startDetector = async () => {
      const detector = await createDetector(await loadModel(model), device);
      await detector.warmUp(image, options).catch(async (error) => {
        await detector[Symbol.asyncDispose]();
        throw error;
      });
      return detector;
    };
    warmImage = image;
    warmDetector = startDetector().catch(() => undefined);
    await warmDetector;
  },

  /** Keeps blending and outlining off the page's thread. Stopping this worker stops its tile workers too. */
  async detect(
    { model, device, ...options }: DetectionRequest,
    onEvent: (event: DetectionEvent) => unknown,
  ): Promise<void> {
    await using detector = (await warmDetector) ?? (await createDetector(await loadModel(model), device));
    await runDetector(
      detector,
      { ...options, image: warmImage ?? options.image },
      {
        onProgress: (progress) => onEvent({ progress }),
        onDevice: (label) => onEvent({ device: label }),
        onBatch: (batch) => onEvent({ batch }),
      },
    );
    // Events use another port than the result. Once this one is answered, all earlier ones have arrived.
    await onEvent({});
  },
};

export type DetectionWorker = typeof api;

exposeWorkerApi(api);
