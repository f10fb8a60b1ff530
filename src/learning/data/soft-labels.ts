import { VOID } from '../../formats/voc/palette.ts';
import { composeAffines, transformPoint } from '../../geo/affine.ts';
import { clamp } from '../../geometry/numbers.ts';
import { type Grid, getImageToGrid } from '../../raster/window.ts';
import type { Example } from './examples.ts';

/** A teacher's output over a whole image. */
export interface ProbabilityMap {
  readonly grid: Grid;
  /** From 0 to 255, interleaved: roof, then edge if the teacher predicts edges. */
  readonly values: Uint8Array;
}

/** Replaces an example's labels with a teacher's probabilities. Its void pixels stay void. */
export function applySoftLabels(example: Example, map: ProbabilityMap): Example {
  return {
    ...example,
    rasterizeLabels(grid) {
      const labels = example.rasterizeLabels(grid);
      const probabilities = resampleProbabilities(map, grid);
      const data = labels.data.map((label, i) => (label === VOID ? VOID : Number(probabilities[0][i] > 0.5)));
      return { ...labels, data, probabilities };
    },
  };
}

/** Nearest-neighbour, as true labels are, with clamping at the map's border. */
function resampleProbabilities({ grid: source, values }: ProbabilityMap, target: Grid): Float32Array[] {
  const channelCount = values.length / (source.width * source.height);
  const channels = Array.from({ length: channelCount }, () => new Float32Array(target.width * target.height));
  const toSource = composeAffines(target.toImage, getImageToGrid(source));
  for (let row = 0, pixel = 0; row < target.height; row++) {
    for (let column = 0; column < target.width; column++, pixel++) {
      const [x, y] = transformPoint(toSource, [column + 0.5, row + 0.5]);
      const index =
        clamp(Math.floor(y), 0, source.height - 1) * source.width + clamp(Math.floor(x), 0, source.width - 1);
      for (let channel = 0; channel < channelCount; channel++)
        channels[channel][pixel] = values[index * channelCount + channel] / 255;
    }
  }
  return channels;
}
