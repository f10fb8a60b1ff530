/** `software-gpu` also accepts an emulated adapter, which is far slower than the CPU path but lets shaders be tested. */
export type DeviceChoice = 'auto' | 'cpu' | 'software-gpu';

export interface Gpu {
  readonly device: GPUDevice;
  /** Runs work alone on the device, and rejects if the device failed, which WebGPU reports only by giving zeros. */
  runExclusive<T>(work: () => Promise<T>): Promise<T>;
}

async function requestAdapter(choice: DeviceChoice): Promise<GPUAdapter | undefined> {
  if (choice === 'cpu') return undefined;
  const adapter = await globalThis.navigator?.gpu?.requestAdapter({ powerPreference: 'high-performance' });
  // Without `info`, which older browsers lack, a software adapter cannot be told from a hardware one.
  return adapter?.info && (!adapter.info.isFallbackAdapter || choice === 'software-gpu') ? adapter : undefined;
}

/** The display name of the GPU that `requestGpu` would return, if any. */
export async function getGpuName(choice: DeviceChoice): Promise<string | undefined> {
  const info = (await requestAdapter(choice))?.info;
  return info && `WebGPU (${info.description || `${info.vendor} ${info.architecture}`.trim() || 'unnamed adapter'})`;
}

/** Returns a new device, or undefined if there is no suitable adapter. */
export async function requestGpu(choice: DeviceChoice): Promise<Gpu | undefined> {
  const adapter = await requestAdapter(choice);
  if (!adapter) return undefined;
  const { maxBufferSize, maxStorageBufferBindingSize, maxComputeWorkgroupStorageSize } = adapter.limits;
  const device = await adapter
    .requestDevice({ requiredLimits: { maxBufferSize, maxStorageBufferBindingSize, maxComputeWorkgroupStorageSize } })
    .catch(() => undefined);
  if (!device) return undefined;

  let failure: string | undefined;
  device.lost.then(({ message }) => {
    failure = message;
  });
  const run = async <T>(work: () => Promise<T>) => {
    const filters = ['validation', 'out-of-memory', 'internal'] as const;
    for (const filter of filters) device.pushErrorScope(filter);
    const result = await work().finally(async () => {
      const errors = await Promise.all(filters.map(() => device.popErrorScope()));
      failure ??= errors.find(Boolean)?.message;
    });
    if (failure !== undefined) throw new Error(`The GPU failed: ${failure}`);
    return result;
  };
  // Error scopes are one stack for the whole device, so calls are serialised.
  let queue: Promise<unknown> = Promise.resolve();
  return {
    device,
    runExclusive(work) {
      const result = queue.then(() => run(work));
      queue = result.catch(() => {});
      return result;
    },
  };
}

let threadGpu: Promise<Gpu | undefined> | undefined;

/** The one device that the shaders and the networks of this thread share. Rejects if there is none. */
export async function getThreadGpu(choice: DeviceChoice): Promise<Gpu> {
  threadGpu ??= requestGpu(choice);
  const gpu = await threadGpu;
  if (!gpu) throw new Error(`No WebGPU device is available for the device choice "${choice}".`);
  return gpu;
}
