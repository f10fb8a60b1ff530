import { decodeImage } from '#platform/codecs';
import { openFile } from '#platform/files';
import { VOID } from '../../formats/voc/palette.ts';
import { RooftraceError, wrapErrors } from '../../i18n/error.ts';
import {
  createSceneExample,
  createTileExample,
  type Dataset,
  type Example,
  getClassIndex,
  getSceneLabels,
  type SceneLabels,
} from '../../learning/data/examples.ts';
import { subsampleLabels } from '../../learning/data/label-fraction.ts';
import type { UnlabelledExample } from '../../operations/train.ts';
import { readAll } from '../../platform/files.ts';
import type { ImageRef } from '../../raster/image-ref.ts';
import { type Orthophoto, openOrthophoto } from '../../raster/orthophoto.ts';
import { calibrateShadows } from '../../shadow/calibration/calibration.ts';
import { createShadowLifter } from '../../shadow/lifter.ts';
import { resolveImageRef } from '../image.ts';
import { type LabelFlags, loadTrustedLabels } from '../labels.ts';
import { type DataSource, findSidecarLabels, listSplitTiles, openDataSources } from './sources.ts';
import { listUnlabelledImages, projectFootprint } from './unlabelled.ts';

/** The fraction of a scene's crops whose shadows are lifted, for each value of `--shadows`. */
const LIFTED_FRACTIONS = { off: 0, mixed: 0.2, on: 1 };

export interface DataFlags extends LabelFlags {
  readonly val?: readonly string[];
  readonly unlabelled?: readonly string[];
  readonly shadows?: keyof typeof LIFTED_FRACTIONS;
  readonly labelShare?: number;
}

/** Unlabelled images often cover the validation scenes, so those scenes' footprints are withheld from them. */
export async function loadTrainingData(paths: readonly string[], classes: readonly string[], flags: DataFlags) {
  const { val = [], shadows = 'off', labelShare = 1 } = flags;
  const createExample = async (image: Orthophoto, labels: SceneLabels): Promise<Example> => {
    const probability = LIFTED_FRACTIONS[shadows];
    const lifter = probability > 0 && createShadowLifter(image, { calibration: await calibrateShadows(image) });
    return { ...createSceneExample(image, labels), lifting: lifter ? { lifter, probability } : undefined };
  };
  const loadSplit = async (splitPaths: readonly string[], split: 'train' | 'val') => {
    const datasets: Dataset[] = [];
    const scenes: { ref: ImageRef; image: Orthophoto }[] = [];
    for (const { path, voc } of await openDataSources(splitPaths, classes)) {
      if (voc) {
        datasets.push(await loadVocExamples({ path, voc }, split, classes));
        continue;
      }
      const ref = await resolveImageRef(path);
      const image = await openOrthophoto(ref);
      const labels = await loadTrustedLabels(findSidecarLabels(path), undefined, image, flags);
      datasets.push([await createExample(image, getSceneLabels(labels, classes))]);
      scenes.push({ ref, image });
    }
    return { datasets, scenes };
  };
  const training = await loadSplit(paths, 'train');
  const validation = await loadSplit(val, 'val');

  const unlabelled: UnlabelledExample[][] = [];
  for (const path of flags.unlabelled ?? []) {
    const examples: UnlabelledExample[] = [];
    for (const ref of await listUnlabelledImages(path)) {
      const image = await openOrthophoto(ref);
      const withheld = ref.given?.pixelSize
        ? []
        : validation.scenes.flatMap((scene) => projectFootprint(image, scene.image));
      examples.push({ ...(await createExample(image, { buildings: [], withheld })), ref });
    }
    unlabelled.push(examples);
  }
  return {
    datasets: training.datasets.map((dataset) => subsampleLabels(dataset, labelShare)),
    contrastiveOnly: labelShare < 1 ? training.datasets : [],
    validationSets: validation.datasets,
    unlabelled,
  };
}

async function loadVocExamples(source: Required<DataSource>, split: string, classNames: readonly string[]) {
  const classMap = source.voc.classMap;
  const classIndices = classMap.map((name) => (typeof name === 'string' ? getClassIndex(classNames, name) : 0));
  const examples: Example[] = [];
  for (const id of listSplitTiles(source, split)) {
    const metresPerPixel = source.voc.getPixelSize(id);
    const { image, classes, instances } = await source.voc.readTile(id);
    const file = await openFile(image);
    const fileName = file.name;
    const pixels = await wrapErrors('training.invalidTile', { fileName }, async () => decodeImage(await readAll(file)));
    if (classes.width !== pixels.width || classes.height !== pixels.height) {
      throw new RooftraceError('training.maskSizeMismatch', { fileName });
    }
    const data = classes.data.map((value, i) => {
      if (typeof classMap[value] !== 'string') return classMap[value] ?? 0;
      return 1 + ((instances?.[i] ?? classIndices[value]) % (VOID - 1));
    });
    const labels = {
      ...classes,
      data,
      classes: classes.data.map((value) => classIndices[value]),
      joinsRoofs: !instances,
    };
    examples.push(createTileExample(pixels, labels, metresPerPixel));
  }
  return examples;
}
