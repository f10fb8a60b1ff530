import { WebGPUBackend } from '@tensorflow/tfjs-backend-webgpu';
import * as tf from '@tensorflow/tfjs-core';
import type { Gpu } from '../platform/gpu.ts';
import './webgpu-kernels.ts';

let currentDevice: GPUDevice | undefined;

/** Starts TensorFlow.js on a device that is monitored for errors and shared with the shadow shaders. */
export async function startWebGpuBackend({ device }: Gpu): Promise<void> {
  if (device === currentDevice && tf.getBackend() === 'webgpu') return;
  currentDevice = device;
  // No CPU backend is registered, so small tensors cannot be forwarded to one.
  tf.env().set('WEBGPU_CPU_FORWARD', false);
  tf.removeBackend('webgpu');
  tf.registerBackend('webgpu', () => new WebGPUBackend(device, device.adapterInfo));
  if (!(await tf.setBackend('webgpu'))) throw new Error('TensorFlow.js could not start on WebGPU.');
}
