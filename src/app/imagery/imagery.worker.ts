import { transfer } from 'comlink';
import { exposeWorkerApi } from '#platform/workers';
import { getAxisScales } from '../../geo/affine.ts';
import type { DeviceChoice } from '../../platform/gpu.ts';
import { measureQuality } from '../../quality/quality.ts';
import { sumChannels } from '../../raster/channel-sums.ts';
import { computeCoverage } from '../../raster/coverage.ts';
import { createChunkEncoder, type DisplayChunk } from '../../raster/display/chunk-encoder.ts';
import { createDisplayPyramid } from '../../raster/display/display-pyramid.ts';
import { planDisplayLayout } from '../../raster/display/layout.ts';
import { computeFingerprint } from '../../raster/fingerprint.ts';
import type { ImageInfo } from '../../raster/image-info.ts';
import type { ImageRef } from '../../raster/image-ref.ts';
import { type Orthophoto, toOrthophoto } from '../../raster/orthophoto.ts';
import type { Pyramid } from '../../raster/pyramid.ts';
import { openRaster, type Raster } from '../../raster/raster.ts';
import type { GeoreferenceOverride } from '../../raster/resolve-georeference.ts';
import { readThumbnail } from '../../raster/thumbnail.ts';
import { type Grid, readWindow } from '../../raster/window.ts';
import { type Calibration, calibrateShadows } from '../../shadow/calibration/calibration.ts';
import { createShadowRenderer, type TileStyle } from './shadow-renderer.ts';

const chunks = new Map<number, DisplayChunk>();
let raster: Raster;
let image: Orthophoto;
/** The image as read from the display pyramid. */
let displayImage: ImageInfo & Pyramid;
let device: DeviceChoice;
let encodeChunk: ReturnType<typeof createChunkEncoder>;
let renderShadows: Awaited<ReturnType<typeof createShadowRenderer>>;

/** Reads one orthophoto for the map. `open` and `applyGeoreference` must be called first. */
const api = {
  async open(ref: ImageRef, choice: DeviceChoice) {
    raster = await openRaster(ref);
    device = choice;
    const { name, files, pixelToCrs, crs, largestBlockBytes } = raster;
    return {
      name,
      crs,
      largestBlockBytes,
      partCount: files.length,
      step: pixelToCrs && getAxisScales(pixelToCrs)[0],
    };
  },

  computeFingerprint: () => computeFingerprint(raster.files),

  /** Returns undefined if the pixel size is unknown. */
  async applyGeoreference(override?: GeoreferenceOverride) {
    const orthophoto = await toOrthophoto(raster, override);
    if (!orthophoto) return undefined;
    image = orthophoto;
    const layout = planDisplayLayout(raster);
    displayImage = layout ? { ...image, ...createDisplayPyramid(raster, layout, chunks) } : image;
    if (layout) encodeChunk = createChunkEncoder(raster, layout);
    const { name, width, height, placement, exifOrientation } = image;
    return { image: { name, width, height, placement, exifOrientation }, layout };
  },

  readThumbnail: () => readThumbnail(raster),

  encodeChunk: (index: number) => encodeChunk(index),

  addChunks(added: readonly DisplayChunk[]): void {
    for (const chunk of added) chunks.set(chunk.index, chunk);
  },

  /** Reads the source file, so that the result equals the command line's. */
  calibrateShadows: () => calibrateShadows(image),

  async setCalibration(calibration?: Calibration): Promise<void> {
    renderShadows = await createShadowRenderer(displayImage, calibration, device);
  },

  measureQuality: (calibration?: Calibration) => measureQuality(image, calibration),

  async estimateValidFraction(): Promise<number> {
    const pixels = await readThumbnail(raster);
    return sumChannels(pixels)[3] / (pixels.width * pixels.height);
  },

  computeCoverage: () => computeCoverage(image),

  readWindow: (grid: Grid) => readWindow(displayImage, grid),

  async drawTile(grid: Grid, style: TileStyle): Promise<ImageBitmap> {
    const { data, width, height } = await (style.kind === 'original'
      ? readWindow(displayImage, grid)
      : renderShadows(grid, style));
    const bitmap = await createImageBitmap(new ImageData(data, width, height));
    return transfer(bitmap, [bitmap]);
  },
};

export type ImageryWorker = typeof api;

exposeWorkerApi(api);
