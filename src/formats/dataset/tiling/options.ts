import type { Polygon } from '../../../geometry/polygon.ts';
import type { ImageRef } from '../../../raster/image-ref.ts';
import type { LiftingOptions } from '../../../shadow/lifter.ts';
import type { Feature } from '../../../survey/shape.ts';

export interface TilingOptions {
  readonly size: number;
  readonly stride: number;
  /** Replaces each image's own pixel size. */
  readonly metresPerPixel?: number;
  /** Fraction of the dataset that may be tiles without a building. */
  readonly emptyFraction: number;
  /** Adds each training tile's seven flips and quarter turns. */
  readonly augments: boolean;
  readonly hasHomesteads: boolean;
  readonly isLifted: boolean;
  /** Names VOC's directory. */
  readonly year: 2007 | 2012;
}

/** The size and stride are FF-SwinT's. */
export const TILING_DEFAULTS: TilingOptions = {
  size: 512,
  stride: 256,
  emptyFraction: 0,
  augments: false,
  hasHomesteads: false,
  isLifted: false,
  year: 2012,
};

export const JPEG_QUALITY = 0.95;

/** An image and its labels, in its CRS. */
export interface TileSource {
  readonly ref: ImageRef;
  /** Buildings and homesteads. Only their outline, class and group are used. */
  readonly features: readonly Feature[];
  /** Where the labels are complete. Defaults to everywhere. */
  readonly trusted?: readonly Polygon[];
  /** Void, even inside `trusted`. */
  readonly unknown?: readonly Polygon[];
  /** How to lift shadows where `isLifted` is set. Defaults to the image's own calibration. */
  readonly lifting?: LiftingOptions;
}
