import { computeQuantile } from '../../geometry/numbers.ts';
import { clipRect, createRect, forEachRow, listGridRects, type Rect } from '../../raster/rect.ts';
import { type CalibrationSample, getMedianEstimate, type ShadowEstimate } from './sample.ts';

export interface RegionStatistics {
  readonly sample: CalibrationSample;
  readonly rect: Rect;
  /** Log luminance, log red, log blue and rule score. */
  readonly means: readonly number[];
  readonly brightest: number;
  readonly texture: number;
}

/** About 13 m, which is larger than a house's shadow. */
const REGION_SIZE = { width: 32, height: 32 };
const MIN_REGIONS = 2;
const MIN_REGION_FRACTION = 0.05;
const MIN_DEPTH = 0.42;

/** Estimates terrain shadow, which has no sharp edge, by splitting the regions into a dark and a bright class. */
export function measureHillShade(
  samples: readonly CalibrationSample[],
): { estimate: ShadowEstimate; shaded: RegionStatistics[] } | undefined {
  const regions = samples.flatMap(measureRegions).sort((a, b) => a.means[0] - b.means[0]);
  const split = findOtsuSplit(regions.map(({ means }) => means[0]));
  if (!split) return undefined;
  const [shaded, sunlit] = [regions.slice(0, split), regions.slice(split)];
  const [dark, lit] = [shaded, sunlit].map((group) => getMedianEstimate(group.map(({ means }) => means)));
  const [depth, redLoss, blueLoss] = lit.map((value, i) => value - dark[i]);
  const getQuantile = (group: RegionStatistics[], key: 'brightest' | 'texture', fraction: number) =>
    computeQuantile(
      group.map((region) => region[key]),
      fraction,
    );

  const isSkyLit = redLoss > -0.04 && blueLoss < 0.06 && redLoss > blueLoss;
  // Forest is dark too, but its roofs and tracks stay bright. A lake is dark and blue, but has no texture.
  const dimsHighlights = getQuantile(sunlit, 'brightest', 0.9) - getQuantile(shaded, 'brightest', 0.75) > 0.8 * depth;
  const isLand = getQuantile(shaded, 'texture', 0.5) > 0.5 * getQuantile(sunlit, 'texture', 0.5);
  if (!(depth > MIN_DEPTH && isSkyLit && dimsHighlights && isLand)) return undefined;
  return { estimate: [depth, redLoss, blueLoss, (dark[3] + lit[3]) / 2], shaded };
}

function measureRegions(sample: CalibrationSample): RegionStatistics[] {
  const sampleRect = createRect(0, 0, sample);
  return listGridRects(sampleRect, REGION_SIZE).flatMap((cell) => {
    const rect = clipRect(cell, sample);
    const cells: number[] = [];
    forEachRow(rect, sampleRect, sampleRect, (start, _, length) => {
      for (let i = start + 1; i < start + length; i++) if (sample.valid[i] && sample.valid[i - 1]) cells.push(i);
    });
    if (cells.length < (REGION_SIZE.width * REGION_SIZE.height) / 2) return [];
    const { luminance, red, blue, scores } = sample;
    const computeMean = (getValue: (i: number) => number) =>
      cells.reduce((sum, i) => sum + getValue(i), 0) / cells.length;
    return {
      sample,
      rect,
      means: [luminance, red, blue, scores].map((values) => computeMean((i) => values[i])),
      brightest: computeQuantile(
        cells.map((i) => luminance[i]),
        0.95,
      ),
      texture: computeMean((i) => Math.abs(luminance[i] - luminance[i - 1])),
    };
  });
}

/** Otsu's method: the number of `sorted` values below the split that maximises the between-class variance. */
function findOtsuSplit(sorted: readonly number[]): number {
  const minCount = Math.max(MIN_REGIONS, MIN_REGION_FRACTION * sorted.length);
  const total = sorted.reduce((sum, value) => sum + value, 0);
  let [best, lowerSum] = [{ count: 0, spread: 0 }, 0];
  for (let count = 1; count <= sorted.length - minCount; count++) {
    lowerSum += sorted[count - 1];
    const spread =
      count * (sorted.length - count) * ((total - lowerSum) / (sorted.length - count) - lowerSum / count) ** 2;
    if (count >= minCount && spread > best.spread) best = { count, spread };
  }
  return best.count;
}
