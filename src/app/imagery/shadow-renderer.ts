import { LRUCache } from 'lru-cache';
import type { DeviceChoice } from '../../platform/gpu.ts';
import { createPixels, getPixelWords, type Pixels } from '../../platform/pixels.ts';
import type { ImageInfo } from '../../raster/image-info.ts';
import type { Pyramid } from '../../raster/pyramid.ts';
import type { Grid } from '../../raster/window.ts';
import type { Calibration } from '../../shadow/calibration/calibration.ts';
import { requestShadowKernels } from '../../shadow/kernels/checked-gpu.ts';
import { createShadowLifter, type ShadowLifter } from '../../shadow/lifter.ts';
import type { ShadowRule } from '../../shadow/rule.ts';

/** What a map tile shows. */
export interface TileStyle {
  readonly kind: 'original' | 'lifted' | 'mask';
  readonly rule?: ShadowRule;
  readonly isDraft?: boolean;
}

/** Translucent magenta, as 0xAABBGGRR. */
const MASK_COLOUR = 0x80d030f0 | 0;

/** Renders map tiles with shadows lifted, or with the shadow mask. */
export async function createShadowRenderer(
  image: ImageInfo & Pyramid,
  calibration: Calibration | undefined,
  device: DeviceChoice,
) {
  const kernels = await requestShadowKernels(device);
  const lifters = new LRUCache<string, ShadowLifter, Omit<TileStyle, 'kind'>>({
    max: 1,
    memoMethod: (_key, _stale, { context }) => createShadowLifter(image, { calibration, ...context }, kernels),
  });
  return async (grid: Grid, { kind, ...context }: TileStyle): Promise<Pixels> => {
    const { pixels, mask } = await lifters.memo(JSON.stringify(context), { context }).read(grid);
    if (kind === 'lifted') return pixels;
    const overlay = createPixels(grid.width, grid.height);
    const words = getPixelWords(overlay);
    for (let i = 0; i < mask.length; i++) if (mask[i]) words[i] = MASK_COLOUR;
    return overlay;
  };
}
