import { listNativeProviders } from '#platform/onnx';
import { type DeviceChoice, getGpuName } from '../../platform/gpu.ts';
import { checkGpu, type GpuCheck, type GpuCheckKey, readGpuCheck } from '../../platform/gpu-check.ts';
import { findLoopbackUrl } from './loopback-session.ts';
import { formatRuntime, type Runtime, WASM_RUNTIME } from './runtime.ts';

/** The runtimes that exist in this thread, each list in order of preference. */
export async function findRuntimes(device: DeviceChoice): Promise<{ gpus: Runtime[]; cpus: Runtime[] }> {
  const [name, url, providers] = await Promise.all([getGpuName(device), findLoopbackUrl(), listNativeProviders()]);
  const gpus: Runtime[] = name ? [{ kind: 'webgpu', device, name }] : [];
  const cpus: Runtime[] = url ? [{ kind: 'loopback', url }] : [];
  for (const provider of providers) {
    if (provider === 'cpu') cpus.push({ kind: 'onnx', provider });
    else if (device !== 'cpu') gpus.push({ kind: 'onnx', provider });
  }
  return { gpus, cpus: [...cpus, WASM_RUNTIME] };
}

const getNetworkCheckKey = (gpu: Runtime, cpu: Runtime): GpuCheckKey => [
  'network',
  formatRuntime(gpu, 1),
  formatRuntime(cpu, 1),
];

export function checkGpuRuntime(gpu: Runtime, cpu: Runtime, isRerun = false): Promise<GpuCheck> {
  const compare = async () => (await import('./compare-runtimes.ts')).compareRuntimes(gpu, cpu);
  return checkGpu(getNetworkCheckKey(gpu, cpu), compare, isRerun);
}

/**
 * The runtimes to use, fastest first. Work moves to the next if one fails. A GPU is listed only if it passes the
 * self-check, which takes seconds on first use, so call this function in a worker. `software-gpu` skips the check.
 */
export async function listRuntimes(device: DeviceChoice): Promise<Runtime[]> {
  const { gpus, cpus } = await findRuntimes(device);
  for (const gpu of gpus) {
    if (device === 'software-gpu' || (await checkGpuRuntime(gpu, cpus[0])).verdict === 'passed') return [gpu, ...cpus];
  }
  return cpus;
}

/** The first result of `listRuntimes`, without running a self-check: an unchecked GPU is assumed to pass. */
export async function findExpectedRuntime(device: DeviceChoice): Promise<Runtime> {
  const {
    gpus: [gpu],
    cpus: [cpu],
  } = await findRuntimes(device);
  if (!gpu) return cpu;
  const check = device === 'software-gpu' ? undefined : await readGpuCheck(getNetworkCheckKey(gpu, cpu));
  return !check || check.verdict === 'passed' ? gpu : cpu;
}
