import type { Pixels } from '../platform/pixels.ts';
import type { ImageSize } from './tensors.ts';

/** RGBA levels as floats in a buffer of the thread's GPU. The predictor destroys the buffer. */
export interface DevicePixels extends ImageSize {
  readonly buffer: GPUBuffer;
}

export interface Predictor extends AsyncDisposable {
  /** Gives `getOutputChannelCount` probabilities from 0 to 255 for each pixel, and 0 for a transparent one. */
  predict(tile: Pixels): Promise<Uint8Array>;
  predictOnDevice?(tile: DevicePixels): Promise<Uint8Array>;
}
