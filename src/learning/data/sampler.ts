import { VOID } from '../../formats/voc/palette.ts';
import { composeAffines, createRotation, createScaling, createTranslation, type Position } from '../../geo/affine.ts';
import type { Mask } from '../../geometry/rasterise.ts';
import type { StoredTensor } from '../../network/safetensors.ts';
import { getPixelWords, type Pixels } from '../../platform/pixels.ts';
import { pickRandom, type Random, sampleUniform, sampleWeightedIndex } from '../../platform/random.ts';
import { type Grid, readWindow } from '../../raster/window.ts';
import type { Recipe } from '../recipes.ts';
import { AUGMENTATION_PIPELINES } from './augmentations.ts';
import type { Dataset, Example, Labels } from './examples.ts';

export interface Crop {
  readonly pixels: Pixels;
  /** Void wherever the image has no data. */
  readonly labels: Labels;
  /** The cached output of a frozen encoder. */
  readonly features?: readonly StoredTensor[];
}

export interface Sampler {
  /** An augmented square crop at about the recipe's ground resolution. */
  sampleCrop(random: Random): Promise<Crop>;
  /** Two differently augmented views of one location, with void pixels set to nodata. */
  sampleViewPair(random: Random): Promise<[Pixels, Pixels]>;
}

const MIN_LABELLED_FRACTION = 0.6;
/** Most crops without a building are resampled. The rest teach fields and forest as background. */
const EMPTY_KEEP_PROBABILITY = 0.35;
const MAX_ATTEMPTS = 8;
const MAX_COUNTED_M2 = 300_000;

/** Without `random`, shadows are lifted only if the example lifts them in every crop. */
export async function readCrop(example: Example, grid: Grid, random: Random = () => 1): Promise<Crop> {
  const { lifting } = example;
  const isLifted = lifting && (lifting.probability === 1 || random() < lifting.probability);
  const pixels = isLifted ? (await lifting.lifter.read(grid)).pixels : await readWindow(example.image, grid);
  const labels = example.rasterizeLabels(grid);
  for (let i = 0; i < labels.data.length; i++) if (pixels.data[i * 4 + 3] === 0) labels.data[i] = VOID;
  return { pixels, labels };
}

export function createSampler(
  datasets: readonly Dataset[],
  { crop: size, metresPerPixel: metres, augmentation }: Pick<Recipe, 'crop' | 'metresPerPixel' | 'augmentation'>,
): Sampler {
  const { maxZoom, sampleAngle, augmentPixels } = AUGMENTATION_PIPELINES[augmentation];
  // A dataset's weight is the cube root of its capped area, so that a large town does not dominate the small scenes.
  const datasetWeights = datasets.map((dataset) =>
    Math.cbrt(
      Math.min(
        MAX_COUNTED_M2,
        dataset.reduce((sum, example) => sum + computeGroundArea(example), 0),
      ),
    ),
  );

  const readView = (example: Example, [x, y]: Position, random: Random) => {
    const [step, [pixelWidth, pixelHeight]] = [
      metres * maxZoom ** sampleUniform(random, -1, 1),
      example.metresPerPixel,
    ];
    const toImage = composeAffines(
      createTranslation(-size / 2, -size / 2),
      createScaling(random() < 0.5 ? -1 : 1, 1),
      createRotation(sampleAngle(random)),
      createScaling(step / pixelWidth, step / pixelHeight),
      createTranslation(x, y),
    );
    return readCrop(example, { width: size, height: size, toImage }, random);
  };

  const sampleLocation = async (random: Random, emptyKeepProbability: number) => {
    const dataset = datasets[sampleWeightedIndex(random, datasetWeights)];
    for (let attempt = 1; ; attempt++) {
      const example = pickRandom(random, dataset);
      const [x, y] = sampleCentre(example, 0.3 * size * metres, random);
      const crop = await readView(example, [x, y], random);
      const { labelled, roof } = computeLabelFractions(crop.labels);
      const isAccepted = labelled >= MIN_LABELLED_FRACTION && (roof > 0 || random() < emptyKeepProbability);
      if (isAccepted || attempt === MAX_ATTEMPTS)
        return { crop, readOtherView: () => readView(example, [x, y], random) };
    }
  };

  return {
    async sampleCrop(random) {
      const { crop } = await sampleLocation(random, EMPTY_KEEP_PROBABILITY);
      augmentPixels(crop.pixels, crop.labels, random);
      return crop;
    },
    async sampleViewPair(random) {
      const { crop, readOtherView } = await sampleLocation(random, 1);
      const [first, second] = [crop, await readOtherView()].map(({ pixels, labels }) => {
        const words = getPixelWords(pixels);
        for (let i = 0; i < words.length; i++) if (labels.data[i] === VOID) words[i] = 0;
        augmentPixels(pixels, labels, random);
        return pixels;
      });
      return [first, second];
    },
  };
}

/** In image pixels: within `labelledBounds`, or else anywhere at least `marginMetres` from the image's edge. */
function sampleCentre(
  { image, metresPerPixel, labelledBounds }: Example,
  marginMetres: number,
  random: Random,
): number[] {
  if (labelledBounds) {
    const { minX, minY, maxX, maxY } =
      labelledBounds[
        sampleWeightedIndex(
          random,
          labelledBounds.map((bounds) => (bounds.maxX - bounds.minX) * (bounds.maxY - bounds.minY)),
        )
      ];
    return [sampleUniform(random, minX, maxX), sampleUniform(random, minY, maxY)];
  }
  return [image.width, image.height].map((side, axis) => {
    const margin = Math.min(side / 2, marginMetres / metresPerPixel[axis]);
    return sampleUniform(random, margin, side - margin);
  });
}

const computeGroundArea = ({ image, metresPerPixel: [pixelWidth, pixelHeight] }: Example) =>
  image.width * pixelWidth * image.height * pixelHeight;

export function computeLabelFractions({ data }: Mask) {
  let labelled = 0;
  let roof = 0;
  for (let i = 0; i < data.length; i++) {
    if (data[i] === VOID) continue;
    labelled++;
    if (data[i] !== 0) roof++;
  }
  return { labelled: labelled / data.length, roof: roof / data.length };
}
