import * as tf from '@tensorflow/tfjs-core';
import type { Gpu } from '../../platform/gpu.ts';
import type { HostTensor, Session } from '../host-tensor.ts';
import { startWebGpuBackend } from '../webgpu-backend.ts';
import { createInferenceWeights } from '../weights.ts';
import type { TensorFunction } from './tensor-function.ts';

export interface WebGpuSession extends Session {
  /** Runs on tensors that `createInputs` makes on the GPU. */
  runOnDevice(createInputs: () => tf.Tensor[]): Promise<HostTensor[]>;
}

const uploadTensor = ({ shape, values }: HostTensor) =>
  tf.tensor(values instanceof Uint8Array ? new Float32Array(values) : values, [...shape]);

export async function createWebGpuSession(
  { tensors, compute, uint8Outputs }: TensorFunction,
  gpu: Gpu,
): Promise<WebGpuSession> {
  await startWebGpuBackend(gpu);
  const weights = createInferenceWeights(tensors);
  const download = async (tensor: tf.Tensor): Promise<HostTensor> => {
    const values = await tensor.data().finally(() => tensor.dispose());
    return { shape: tensor.shape, values: uint8Outputs ? new Uint8Array(values) : values };
  };
  const runOnDevice: WebGpuSession['runOnDevice'] = async (createInputs) => {
    // Only the submission is exclusive, so the next call is encoded while the GPU works on this one.
    const { outputs } = await gpu.runExclusive(async () => {
      const outputs = Promise.all(tf.tidy(() => compute(weights, ...createInputs())).map(download));
      outputs.catch(() => {});
      return { outputs };
    });
    return outputs;
  };
  return {
    runOnDevice,
    run: (inputs) => runOnDevice(() => inputs.map(uploadTensor)),
    [Symbol.asyncDispose]: async () => weights.dispose(),
  };
}
