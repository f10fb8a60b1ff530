import pLimit from 'p-limit';
import { RooftraceError } from '../../i18n/error.ts';
import type { FileTree } from '../file-tree.ts';
import { patchAnnotationXml } from '../voc/annotation-xml.ts';
import { encodeNpy } from '../voc/npy.ts';
import { VOID } from '../voc/palette.ts';
import type { DatasetContent, DatasetFile, DatasetTile, TileChange, TileMasks } from './dataset.ts';
import { openTreeFile, readTreeText } from './files.ts';
import type { TilePaths } from './layout.ts';
import { inferClassEncoding, LABEL_MAP_NAME, listForegroundValues, parseLegend } from './legend.ts';
import { readMaskFile } from './mask-file.ts';
import { getBaseName } from './paths.ts';
import { listTiles } from './splits.ts';

/** `labelPath` is the class mask. The others are VOC's, and exist only in some datasets. */
export interface MaskTilePaths extends TilePaths {
  readonly objectPath?: string;
  readonly xmlPath?: string;
  /** LabelMe's NumPy copies of the two masks. */
  readonly classArrayPath?: string;
  readonly objectArrayPath?: string;
}

export interface MaskDatasetOptions {
  readonly root?: string;
  /** Reads every mask to find the classes, where no legend lists them. Otherwise a sample is read. */
  readonly scansAllMasks?: boolean;
}

const LEGEND_NAMES = [LABEL_MAP_NAME, 'class_names.txt', 'labels.txt', 'classes.txt'];
const MASK_SAMPLE_COUNT = 24;
const READ_CONCURRENCY = 4;

/** A dataset whose labels are mask images: VOC, or plain image and mask directories. */
export async function readMaskDataset(
  files: FileTree,
  pairs: readonly MaskTilePaths[],
  { root = '', scansAllMasks }: MaskDatasetOptions,
): Promise<DatasetContent> {
  const pathsByName = Map.groupBy(files.keys(), (path) => (path.startsWith(root) ? getBaseName(path) : ''));
  const [legendPath] = LEGEND_NAMES.flatMap((name) => pathsByName.get(name) ?? []);
  const legend = parseLegend(legendPath ? await readTreeText(files, legendPath) : '');
  const colours = legend.map(({ colour }) => colour);
  const readClassFile = async (path: string) => readMaskFile(await openTreeFile(files, path), colours);
  const readObjectFile = async (path: string) => readMaskFile(await openTreeFile(files, path));

  const sampleStep = scansAllMasks && legend.length === 0 ? 1 : Math.ceil(pairs.length / MASK_SAMPLE_COUNT);
  const samples = await pLimit(READ_CONCURRENCY).map(
    pairs.filter((_, i) => i % sampleStep === 0),
    async ({ labelPath }) => {
      const file = await readClassFile(labelPath);
      return { isGrey: file.isGrey, palette: file.palette, foregroundValues: listForegroundValues(file) };
    },
  );
  const { classes, hasClassNames, labels, values } = inferClassEncoding(samples, legend);
  const pairsByImage = new Map(pairs.map((pair) => [pair.imagePath, pair]));
  const getPaths = ({ imagePath }: DatasetTile) => pairsByImage.get(imagePath) as MaskTilePaths;

  async function readMasks(tile: DatasetTile): Promise<TileMasks> {
    const { labelPath, objectPath } = getPaths(tile);
    const { width, height, values: stored } = await readClassFile(labelPath);
    const data = new Uint8Array(stored.length);
    for (let i = 0; i < data.length; i++) data[i] = labels[Math.min(stored[i], VOID)];
    if (!objectPath) return { classes: { width, height, data } };
    const objects = await readObjectFile(objectPath);
    if (objects.width !== width || objects.height !== height)
      throw new RooftraceError('dataset.sizeMismatch', { fileName: objectPath, otherName: labelPath });
    const instances = new Uint16Array(objects.values);
    const voidInstance = objects.values instanceof Uint8Array ? VOID : 0;
    for (let i = 0; i < data.length; i++) {
      if (data[i] === 0 || data[i] === VOID || instances[i] === voidInstance) instances[i] = 0;
    }
    return { classes: { width, height, data }, instances };
  }

  async function* patchTile(change: TileChange): AsyncIterable<DatasetFile> {
    const { labelPath, objectPath, xmlPath, classArrayPath, objectArrayPath } = getPaths(change.tile);
    const { before, after } = change;
    const isRelabelled = (i: number) => before.classes.data[i] !== after.classes.data[i];
    const classFile = await readClassFile(labelPath);
    const classValues = classFile.values.map((value, i) =>
      isRelabelled(i) ? (values.get(after.classes.data[i]) ?? value) : value,
    );
    if (classValues.some((value, i) => value !== classFile.values[i])) {
      yield [labelPath, await classFile.encode(classValues)];
      if (classArrayPath) yield [classArrayPath, encodeNpy(classFile, classValues)];
    }
    if (objectPath) {
      const objectFile = await readObjectFile(objectPath);
      const maxInstance = 256 ** objectFile.values.BYTES_PER_ELEMENT - 1;
      const objectValues = objectFile.values.map((value, i) => {
        const instance = after.instances?.[i] ?? 0;
        if (!isRelabelled(i) && instance === before.instances?.[i]) return value;
        return after.classes.data[i] === VOID && maxInstance === VOID ? VOID : Math.min(instance, maxInstance);
      });
      yield [objectPath, await objectFile.encode(objectValues)];
      if (objectArrayPath) yield [objectArrayPath, encodeNpy(objectFile, objectValues)];
    }
    if (xmlPath) yield [xmlPath, patchAnnotationXml(await readTreeText(files, xmlPath), change, classes)];
  }

  return {
    classes,
    hasClassNames,
    supportsVoid: values.has(VOID),
    ...(await listTiles(files, [...pairsByImage.keys()], root)),
    readMasks,
    async *patchFiles(changes) {
      for await (const change of changes) yield* patchTile(change);
    },
  };
}
