import { getPixelWords, type Pixels } from '../platform/pixels.ts';
import type { ImageInfo } from '../raster/image-info.ts';
import type { Pyramid } from '../raster/pyramid.ts';
import { type Grid, readWindow } from '../raster/window.ts';
import type { Calibration } from './calibration/calibration.ts';
import { detectOnCpu } from './kernels/detect.ts';
import type { createGpuKernels } from './kernels/gpu.ts';
import { type RelightRequest, relightOnCpu, SHADOW_ALPHA } from './kernels/relight.ts';
import type { LogColour } from './log-colour.ts';
import { createShadeMap } from './map/shade-map.ts';
import { type Colour, computeLuminance, type ShadowRule } from './rule.ts';

/** Options for lifting the shadows of one image. They are structured-cloneable. */
export interface LiftingOptions {
  /** Undefined for an image without shadow. */
  readonly calibration?: Calibration;
  /** Overrides the calibrated rule. */
  readonly rule?: ShadowRule;
  /** From 0 to 1. Defaults to 1. */
  readonly strength?: number;
  /** Finds only large shadows, fast enough to track a slider. */
  readonly isDraft?: boolean;
}

export interface LiftedWindow {
  readonly pixels: Pixels;
  /** 255 in shadow, and otherwise 0. */
  readonly mask: Uint8Array;
}

export interface ShadowLifter {
  /** `original` avoids reading the window again, and may be overwritten. */
  read(grid: Grid, original?: Pixels): Promise<LiftedWindow>;
  /** Returns RGBA floats in a GPU buffer, or undefined without a working GPU or a calibration. */
  readOnDevice(grid: Grid, original: Pixels): Promise<GPUBuffer | undefined>;
}

type Kernels = ReturnType<typeof createGpuKernels>;

/** Uses `kernels` until the GPU fails, and the CPU from then on. */
export function createShadowLifter(
  image: ImageInfo & Pyramid,
  options: LiftingOptions,
  kernels?: Kernels,
): ShadowLifter {
  const { calibration, strength = 1 } = options;
  if (!calibration) {
    return {
      read: async (grid, original) => extractMask(original ?? (await readWindow(image, grid))),
      readOnDevice: async () => undefined,
    };
  }
  const rule = options.rule ?? calibration.rule;
  let activeKernels = kernels;
  const tryOnGpu = <T>(work: (gpu: Kernels) => Promise<T>) =>
    activeKernels &&
    work(activeKernels).catch((error) => {
      console.warn('Shadow lifting moves to the CPU.', error);
      activeKernels = undefined;
      return undefined;
    });
  const getField = createShadeMap(
    image,
    calibration,
    async (cells) =>
      (await tryOnGpu((gpu) => gpu.detect(cells, calibration, rule))) ?? detectOnCpu(cells, calibration, rule),
    options.isDraft,
  );
  const prepareRequest = async (grid: Grid, original?: Pixels): Promise<RelightRequest> => ({
    ...(await getField(grid)),
    pixels: original ?? (await readWindow(image, grid)),
    tint: getTint(calibration.depth),
    strength,
  });
  return {
    async read(grid, original) {
      const request = await prepareRequest(grid, original);
      return extractMask((await tryOnGpu((gpu) => gpu.relight(request))) ?? relightOnCpu(request));
    },
    async readOnDevice(grid, original) {
      const request = activeKernels && (await prepareRequest(grid, original));
      return request && tryOnGpu((gpu) => gpu.relightOnDevice(request));
    },
  };
}

function getTint([luminance, red, blue]: LogColour): Colour {
  const green = luminance - computeLuminance(red, 0, blue);
  return [(green + red) / luminance, green / luminance, (green + blue) / luminance];
}

/** Extracts the mask from the alpha channel, where the kernels write it. */
function extractMask(pixels: Pixels): LiftedWindow {
  const words = getPixelWords(pixels);
  const mask = new Uint8Array(words.length);
  for (let i = 0, length = words.length; i < length; i += 4) {
    // Most pixels are sunlit and opaque, so they are checked four at a time.
    if (i + 3 < length && (words[i] & words[i + 1] & words[i + 2] & words[i + 3]) >> 24 === -1) continue;
    for (let index = i; index < i + 4 && index < length; index++) {
      if (((words[index] >> 24) & 0xff) !== SHADOW_ALPHA) continue;
      words[index] |= 0xff000000;
      mask[index] = 255;
    }
  }
  return { pixels, mask };
}
