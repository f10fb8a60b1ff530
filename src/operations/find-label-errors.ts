import type { BlendedBlock } from '../detection/blend.ts';
import { type Detector, withDetector } from '../detection/detect.ts';
import { findBuildings } from '../detection/find.ts';
import { applyCorrection, type TileAnnotation, traceMasks } from '../formats/dataset/annotation.ts';
import { getPixelSize, listBuildingLabels } from '../formats/dataset/buildings.ts';
import type { Dataset, DatasetTile } from '../formats/dataset/dataset.ts';
import { getTreeFile } from '../formats/dataset/files.ts';
import { compareLabels, createBuildingMask, type LabelError } from '../formats/dataset/label-errors.ts';
import { invertAffine, transformRings } from '../geo/affine.ts';
import { RooftraceError } from '../i18n/error.ts';
import type { AnyModel } from '../network/load-model.ts';
import type { DeviceChoice } from '../platform/gpu.ts';
import type { Job } from '../platform/job.ts';
import { openOrthophoto } from '../raster/orthophoto.ts';
import type { Size } from '../raster/rect.ts';
import type { Grid } from '../raster/window.ts';

export interface FindLabelErrorsOptions {
  readonly dataset: Dataset;
  readonly model: AnyModel;
  readonly device: DeviceChoice;
  /** In metres. Overrides the dataset's own. */
  readonly pixelSize?: number;
  /** Corrected labels, by tile id, which are checked in place of the stored ones. */
  readonly corrections?: ReadonlyMap<string, TileAnnotation>;
}

export interface TileErrors {
  readonly tileId: string;
  /** The highest score of its errors, or 0. */
  readonly score: number;
  readonly errors: readonly LabelError[];
}

export interface LabelErrorJob extends Job {
  /** Receives each tile's result as soon as it is known. */
  readonly onTile?: (result: TileErrors) => void;
}

/** Runs a model over every tile, and returns the tiles in descending order of disagreement with their labels. */
export function findLabelErrors(options: FindLabelErrorsOptions, job: LabelErrorJob = {}): Promise<TileErrors[]> {
  const { dataset, model, device } = options;
  const buildingLabels = listBuildingLabels(dataset);
  return withDetector(model, device, async (detector) => {
    const results: TileErrors[] = [];
    for (const tile of dataset.tiles) {
      job.signal?.throwIfAborted();
      const errors = await checkTile(tile, detector, buildingLabels, options, job.signal);
      results.push({ tileId: tile.id, score: errors[0]?.score ?? 0, errors });
      job.onTile?.(results[results.length - 1]);
      job.onProgress?.({ done: results.length, total: dataset.tiles.length });
    }
    return results.sort((a, b) => b.score - a.score);
  });
}

async function checkTile(
  tile: DatasetTile,
  detector: Detector,
  buildingLabels: ReadonlySet<number>,
  { dataset, corrections, pixelSize = getPixelSize(dataset, tile.id) }: FindLabelErrorsOptions,
  signal?: AbortSignal,
): Promise<LabelError[]> {
  const ref = { files: [await getTreeFile(dataset.files, tile.imagePath)], given: { pixelSize } };
  const [image, stored] = await Promise.all([openOrthophoto(ref), dataset.readMasks(tile)]);
  if (image.width !== stored.classes.width || image.height !== stored.classes.height)
    throw new RooftraceError('dataset.labelSizeMismatch', { fileName: tile.imagePath });
  const probabilities = new Uint8Array(image.width * image.height);
  const onBlock = (block: BlendedBlock, grid: Grid) => pasteProbabilities(block, grid, probabilities, image);
  const buildings = await findBuildings(detector, { ref, image }, {}, { signal, onBlock });

  const correction = corrections?.get(tile.id);
  const masks = correction ? applyCorrection(stored, correction) : stored;
  const crsToPixel = invertAffine(image.placement.pixelToCrs);
  return compareLabels({
    labels: traceMasks(masks).objects.flatMap(({ label, polygons }) => (buildingLabels.has(label) ? polygons : [])),
    predictions: buildings.map(({ polygon }) => transformRings(crsToPixel, polygon)),
    buildingMask: createBuildingMask(masks.classes, buildingLabels),
    probabilities,
    metresPerPixel: pixelSize,
  });
}

/** Nearest-neighbour resampling. A tile has no georeference, so the model's grid is only scaled. */
function pasteProbabilities(block: BlendedBlock, { toImage }: Grid, target: Uint8Array, { width, height }: Size): void {
  const channelCount = block.values.length / (block.width * block.height);
  const [left, scaleX, , top, , scaleY] = toImage;
  for (let y = 0; y < height; y++) {
    const row = Math.floor((y + 0.5 - top) / scaleY) - block.y;
    if (row < 0 || row >= block.height) continue;
    for (let x = 0; x < width; x++) {
      const column = Math.floor((x + 0.5 - left) / scaleX) - block.x;
      if (column >= 0 && column < block.width)
        target[y * width + x] = block.values[(row * block.width + column) * channelCount];
    }
  }
}
