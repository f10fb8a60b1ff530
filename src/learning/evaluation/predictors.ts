import type { Detector } from '../../detection/detect.ts';
import { type FindOptions, findBuildings } from '../../detection/find.ts';
import { createClassRasteriser, createShapeRasteriser } from '../../formats/mask/rasterise.ts';
import { VOID } from '../../formats/voc/palette.ts';
import type { Polygon } from '../../geometry/polygon.ts';
import type { Job } from '../../platform/job.ts';
import { createGroundGrid } from '../../raster/image-info.ts';
import type { ImageRef } from '../../raster/image-ref.ts';
import { cropGrid, type Grid } from '../../raster/window.ts';
import type { Feature } from '../../survey/shape.ts';
import type { LabelledImage } from './comparison.ts';
import type { ProbabilityHistogram } from './curve.ts';

export const PROBABILITY_LEVELS = 256;

export interface TestScene extends LabelledImage {
  readonly ref: ImageRef;
  /** Limits detection to the area that is scored, if that is not the whole image. */
  readonly labelledArea?: readonly Polygon[];
}

/** Returns a scene's buildings, and adds their pixels' probabilities to a histogram of `PROBABILITY_LEVELS` bins. */
export type BuildingPredictor = (scene: TestScene, histogram: ProbabilityHistogram) => Promise<readonly Feature[]>;

export function createModelPredictor(
  detector: Detector,
  getOptions: (scene: TestScene) => Promise<FindOptions>,
  job?: Job,
): BuildingPredictor {
  return async (scene, histogram) => {
    const accumulate = createHistogramAccumulator(scene, histogram);
    return findBuildings(detector, scene, await getOptions(scene), {
      ...job,
      onBlock: (block, grid) => accumulate(cropGrid(grid, block), block.values),
    });
  };
}

const HISTOGRAM_METRES_PER_PIXEL = 0.25;
const BAND_ROW_COUNT = 256;

/** Scores existing polygons. A building's `confidence`, or else 1, is used as the probability of its pixels. */
export function createFeaturePredictor(
  loadFeatures: (scene: TestScene) => Promise<readonly Feature[]>,
): BuildingPredictor {
  return async (scene, histogram) => {
    const features = await loadFeatures(scene);
    const getLevel = ({ attributes: { confidence } }: Feature) =>
      Math.round(255 * (typeof confidence === 'number' && confidence <= 1 ? confidence : 1));
    const rasterize = createShapeRasteriser(
      scene.image,
      features.map((feature) => ({ ...feature, value: getLevel(feature) })),
    );
    const accumulate = createHistogramAccumulator(scene, histogram);
    const grid = createGroundGrid(scene.image, HISTOGRAM_METRES_PER_PIXEL);
    for (let y = 0; y < grid.height; y += BAND_ROW_COUNT) {
      const band = cropGrid(grid, { x: 0, y, width: grid.width, height: Math.min(BAND_ROW_COUNT, grid.height - y) });
      accumulate(band, rasterize(band).data);
    }
    return features;
  };
}

function createHistogramAccumulator({ image, truth, unknown }: TestScene, { roof, ground }: ProbabilityHistogram) {
  const rasterize = createClassRasteriser(image, truth, [], unknown);
  return (grid: Grid, levels: Uint8Array) => {
    const { data } = rasterize(grid);
    const channels = levels.length / data.length;
    for (let i = 0; i < data.length; i++) if (data[i] !== VOID) (data[i] === 0 ? ground : roof)[levels[i * channels]]++;
  };
}
