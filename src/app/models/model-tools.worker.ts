import { transfer } from 'comlink';
import { exposeWorkerApi } from '#platform/workers';
import { checkGpuRuntime, findRuntimes } from '../../network/runtime/list-runtimes.ts';
import { exportModel } from '../../operations/export-model.ts';
import type { FileRef } from '../../platform/files.ts';
import type { DeviceChoice } from '../../platform/gpu.ts';
import { checkShadowKernels } from '../../shadow/kernels/checked-gpu.ts';

const api = {
  async exportOnnx(model: FileRef): Promise<Uint8Array<ArrayBuffer>> {
    const { onnx } = await exportModel({ model });
    return transfer(onnx, [onnx.buffer]);
  },

  /** Runs the GPU self-checks, unless their results are stored and `isRerun` is false. */
  async runDiagnostics(device: DeviceChoice, isRerun: boolean) {
    const { gpus, cpus } = await findRuntimes(device);
    const shadows = await checkShadowKernels(device, isRerun);
    const network = gpus.length > 0 ? await checkGpuRuntime(gpus[0], cpus[0], isRerun) : undefined;
    return { gpu: gpus.at(0), cpu: cpus[0], network, shadows };
  },
};

export type ModelToolsWorker = typeof api;

export type Diagnostics = Awaited<ReturnType<ModelToolsWorker['runDiagnostics']>>;

exposeWorkerApi(api);
