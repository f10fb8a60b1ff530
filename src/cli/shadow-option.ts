import type { Orthophoto } from '../raster/orthophoto.ts';
import { calibrateShadows } from '../shadow/calibration/calibration.ts';

/** The lifting options that `--shadows on` requests for an image, or undefined. */
export const resolveShadowOption = async (image: Orthophoto, shadows?: string) =>
  shadows === 'on' ? { calibration: await calibrateShadows(image) } : undefined;
