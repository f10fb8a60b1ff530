import { createScaling } from '../../geo/affine.ts';
import { type DeviceChoice, getGpuName, getThreadGpu } from '../../platform/gpu.ts';
import {
  checkGpu,
  findMaxDifference,
  type GpuCheck,
  type GpuComparison,
  measureMilliseconds,
} from '../../platform/gpu-check.ts';
import { createPixels, getPixelWords } from '../../platform/pixels.ts';
import { createSeededRandom } from '../../platform/random.ts';
import { CLUSTER_COUNT } from '../rule.ts';
import { detectOnCpu, EVIDENCE_BINS } from './detect.ts';
import { createGpuKernels } from './gpu.ts';
import { FIELD_VALUES, type RelightRequest, relightOnCpu } from './relight.ts';

type GpuKernels = ReturnType<typeof createGpuKernels>;

const TILE_SIZE = 512;
const CELL_SIZE = 8;

/** A tile of noise in partial shade, with a random classifier. */
function createSample() {
  const random = createSeededRandom(1);
  const pixels = createPixels(TILE_SIZE, TILE_SIZE);
  getPixelWords(pixels).set(getPixelWords(pixels).map(() => 0xff000000 | (random() * 2 ** 24)));
  const cellCount = TILE_SIZE / CELL_SIZE + 2;
  const createCell = () => [0, random(), 1, 100];
  const values = Float32Array.from(Array.from({ length: cellCount ** 2 }, createCell).flat());
  const request: RelightRequest = {
    pixels,
    field: { width: cellCount, height: values.length / FIELD_VALUES / cellCount, values },
    toField: createScaling(1 / CELL_SIZE, 1 / CELL_SIZE),
    tint: [1.1, 1, 0.8],
    strength: 1,
  };
  const classifier = {
    // The dark cluster has no weight, because a tie between clusters may be broken either way.
    rule: { chromaticity: 1, brightness: 1, darkCluster: 0, vegetation: 0, threshold: 0.5 },
    centres: new Float32Array(3 * CLUSTER_COUNT).map(random),
    evidence: new Float32Array(EVIDENCE_BINS ** 3).map(random),
  };
  return { request, classifier };
}

async function compareKernels(kernels: GpuKernels): Promise<GpuComparison> {
  const { request, classifier } = createSample();
  const { pixels } = request;
  const runOnCpu = () => ({
    evidence: detectOnCpu(pixels, classifier, classifier.rule),
    relit: relightOnCpu({ ...request, pixels: { ...pixels, data: pixels.data.slice() } }),
  });
  const runOnGpu = async () => ({
    evidence: await kernels.detect(pixels, classifier, classifier.rule),
    relit: await kernels.relight(request),
  });
  const expected = runOnCpu();
  const actual = await runOnGpu();
  // The odd values are the rule's binary decision, which rounding can flip.
  const dropDecisions = (values: Float32Array) => values.filter((_, i) => i % 2 === 0);
  return {
    relativeError: Math.max(
      findMaxDifference(dropDecisions(expected.evidence), dropDecisions(actual.evidence)),
      findMaxDifference(expected.relit.data, actual.relit.data) / 255,
    ),
    gpuMilliseconds: await measureMilliseconds(runOnGpu),
    // A worker runs these kernels in place of its own core's work, so one core is the fair comparison.
    cpuMilliseconds: await measureMilliseconds(runOnCpu),
  };
}

const createThreadKernels = async (device: DeviceChoice) => createGpuKernels(await getThreadGpu(device));

/** Undefined if there is no GPU. */
export async function checkShadowKernels(device: DeviceChoice, isRerun = false): Promise<GpuCheck | undefined> {
  const name = await getGpuName(device);
  if (!name) return undefined;
  return checkGpu(
    ['shadows', name, 'JavaScript'],
    async () => compareKernels(await createThreadKernels(device)),
    isRerun,
  );
}

/** The shaders on this thread's GPU, if they pass the self-check or `software-gpu` forces them. */
export async function requestShadowKernels(device: DeviceChoice): Promise<GpuKernels | undefined> {
  const isUsable = device === 'software-gpu' || (await checkShadowKernels(device))?.verdict === 'passed';
  return isUsable ? createThreadKernels(device).catch(() => undefined) : undefined;
}
