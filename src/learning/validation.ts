import { VOID } from '../formats/voc/palette.ts';
import { createScaling } from '../geo/affine.ts';
import type { ModelSettings } from '../network/model-file.ts';
import { runNetwork } from '../network/network-runner.ts';
import { getOutputChannelCount, SIZE_MULTIPLE } from '../network/tensors.ts';
import { cropGrid, type Grid } from '../raster/window.ts';
import type { Dataset, Example } from './data/examples.ts';
import { readCrop } from './data/sampler.ts';
import { createHistogram, type ProbabilityHistogram } from './evaluation/curve.ts';
import type { Trainer } from './trainer.ts';

export interface Validation {
  /** The threshold with the best mean IoU. The balanced loss moves it off 0.5. */
  readonly threshold: number;
  /** Building IoU for each dataset at that threshold, at the model's resolution. */
  readonly ious: readonly number[];
  readonly meanIou: number;
}

const BIN_COUNT = 20;

export async function validateNetwork(
  { network, weights }: Trainer,
  datasets: readonly Dataset[],
  { classes, metresPerPixel, tile }: Omit<ModelSettings, 'threshold'>,
): Promise<Validation> {
  const channels = getOutputChannelCount(classes);
  const histograms: ProbabilityHistogram[] = [];
  for (const dataset of datasets) {
    const histogram = createHistogram(BIN_COUNT);
    for (const example of dataset) {
      for (const grid of listWindows(example, metresPerPixel, tile)) {
        const { pixels, labels } = await readCrop(example, grid);
        const probabilities = await runNetwork(network, weights, pixels);
        labels.data.forEach((label, i) => {
          const bin = Math.min(BIN_COUNT - 1, Math.floor(probabilities[i * channels] * BIN_COUNT));
          if (label !== VOID) (label === 0 ? histogram.ground : histogram.roof)[bin]++;
        });
      }
    }
    histograms.push(histogram);
  }
  return findBestThreshold(histograms);
}

export function findBestThreshold(histograms: readonly ProbabilityHistogram[]): Validation {
  const bins = histograms[0].roof.length;
  const sum = (values: Iterable<number>) => [...values].reduce((total, value) => total + value, 0);
  const candidates = Array.from({ length: bins - 1 }, (_, i) => {
    const ious = histograms.map(
      ({ roof, ground }) => sum(roof.subarray(i + 1)) / (sum(roof) + sum(ground.subarray(i + 1)) || 1),
    );
    return { threshold: (i + 1) / bins, ious, meanIou: sum(ious) / ious.length };
  });
  return candidates.reduce((best, candidate) => (candidate.meanIou > best.meanIou ? candidate : best));
}

function* listWindows(
  { image, metresPerPixel: [pixelWidth, pixelHeight] }: Example,
  metres: number,
  tile: number,
): Generator<Grid> {
  const [width, height] = [(image.width * pixelWidth) / metres, (image.height * pixelHeight) / metres];
  const extent = { width, height, toImage: createScaling(metres / pixelWidth, metres / pixelHeight) };
  const getSide = (remaining: number) => Math.min(tile, Math.ceil(remaining / SIZE_MULTIPLE) * SIZE_MULTIPLE);
  for (let y = 0; y < height; y += tile) {
    for (let x = 0; x < width; x += tile)
      yield cropGrid(extent, { x, y, width: getSide(width - x), height: getSide(height - y) });
  }
}
