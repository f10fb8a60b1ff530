import { createMask, forEachSpan } from '../../geometry/rasterise.ts';
import { RooftraceError, wrapErrors } from '../../i18n/error.ts';
import { patchObjectList, type TileObject } from '../dataset/annotation.ts';
import type { DatasetContent, DatasetTile, TileMasks } from '../dataset/dataset.ts';
import { checkTileSize, readTreeText } from '../dataset/files.ts';
import { listCocoFiles } from '../dataset/layout.ts';
import { createClasses, toPoints } from '../dataset/object-list.ts';
import { createTileIds, findSplitInPath, getBaseName, getStem, IMAGE_EXTENSION } from '../dataset/paths.ts';
import type { FileTree } from '../file-tree.ts';
import { parseWithSchema } from '../parse.ts';
import { forEachRlePixel } from './rle.ts';
import { type CocoAnnotation, type CocoDocument, cocoSchema } from './schema.ts';
import { createCocoGeometry } from './write.ts';

interface CocoFile {
  readonly path: string;
  readonly split: string;
  readonly document: CocoDocument;
  readonly annotationsByImage: ReadonlyMap<string | number, readonly CocoAnnotation[]>;
}

/** An image as one annotation file lists it. */
interface CocoImage {
  readonly file: CocoFile;
  readonly image: CocoDocument['images'][number];
}

async function readCocoFile(files: FileTree, path: string): Promise<CocoFile> {
  const text = await readTreeText(files, path);
  const document = await wrapErrors('dataset.invalidCoco', { fileName: path }, () =>
    parseWithSchema(cocoSchema, JSON.parse(text)),
  );
  const statedName = /^instances_(.+)/.exec(getStem(path))?.[1];
  const split = findSplitInPath(path.replaceAll(/[_.-]/g, '/')) ?? statedName ?? 'train';
  return { path, split, document, annotationsByImage: Map.groupBy(document.annotations, (one) => one.image_id) };
}

export async function readCocoDataset(files: FileTree): Promise<DatasetContent> {
  const paths = [...files.keys()].sort();
  const cocoFiles = await Promise.all(listCocoFiles(paths).map((path) => readCocoFile(files, path)));
  const classes = createClasses(cocoFiles.flatMap(({ document }) => document.categories.map(({ name }) => name)));
  const pathsByName = Map.groupBy(
    paths.filter((path) => IMAGE_EXTENSION.test(path)),
    getBaseName,
  );
  const listed = cocoFiles.flatMap((file) => file.document.images.map((image) => ({ file, image })));
  // `file_name` is relative to a directory that the format does not state.
  const findImagePath = ({ file, image }: CocoImage) => {
    const name = image.file_name.replaceAll('\\', '/');
    const getScore = (path: string) => 2 * +`/${path}`.endsWith(`/${name}`) + +path.includes(file.split);
    return pathsByName.get(getBaseName(name))?.toSorted((a, b) => getScore(b) - getScore(a))[0] ?? '';
  };
  const listings = Map.groupBy(listed, findImagePath);
  const missing = Map.groupBy(listings.get('') ?? [], ({ file }) => file.split);
  listings.delete('');
  const ids = createTileIds([...listings.keys()]);
  const getListings = ({ imagePath }: DatasetTile) => listings.get(imagePath) ?? [];

  return {
    classes,
    hasClassNames: true,
    supportsVoid: false,
    tiles: [...listings].map(([imagePath, images], i) => ({
      id: ids[i],
      imagePath,
      splits: [...new Set(images.map(({ file }) => file.split))],
    })),
    missingEntries: new Map([...missing].map(([split, images]) => [split, images.map(({ image }) => image.file_name)])),
    readMasks: async (tile) =>
      rasteriseAnnotations(
        getListings(tile)[0],
        classes.map(({ name }) => name),
      ),
    async *patchFiles(changes) {
      const patchedLists = new Map<CocoFile, Map<string | number, CocoAnnotation[]>>();
      for await (const change of changes) {
        for (const { file, image } of getListings(change.tile)) {
          const createAnnotation = (object: TileObject, replaced?: CocoAnnotation) => {
            const { name } = classes[object.label - 1];
            const category = file.document.categories.find((one) => one.name === name);
            if (!category) throw new RooftraceError('dataset.unknownClass', { className: name, fileName: file.path });
            const geometry = createCocoGeometry(object, image);
            return { ...replaced, image_id: image.id, category_id: category.id, ...geometry, iscrowd: 0 };
          };
          const annotations = patchObjectList(file.annotationsByImage.get(image.id) ?? [], change, createAnnotation);
          patchedLists.set(file, (patchedLists.get(file) ?? new Map()).set(image.id, annotations));
        }
      }
      for (const [{ path, document, annotationsByImage }, lists] of patchedLists) {
        let lastId = document.annotations.reduce((max, { id }) => Math.max(max, Number(id) || 0), 0);
        const annotations = [...new Map([...annotationsByImage, ...lists]).values()].flat();
        const numbered = annotations.map((annotation) => ({ id: annotation.id ?? ++lastId, ...annotation }));
        yield [path, JSON.stringify({ ...document, annotations: numbered })];
      }
    },
  };
}

/** The image's annotation at index `i` becomes instance `i + 1`. */
function rasteriseAnnotations({ file, image }: CocoImage, classNames: readonly string[]): TileMasks {
  const { width, height } = checkTileSize(image.file_name, image);
  const classes = createMask(width, height);
  const instances = new Uint16Array(width * height);
  for (const [index, { category_id, segmentation }] of (file.annotationsByImage.get(image.id) ?? []).entries()) {
    const category = file.document.categories.find(({ id }) => id === category_id);
    if (!category)
      throw new RooftraceError('dataset.unknownClass', { className: `${category_id}`, fileName: file.path });
    if (!segmentation || (Array.isArray(segmentation) && segmentation.length === 0))
      throw new RooftraceError('dataset.boxesOnly', { fileName: file.path });
    const label = classNames.indexOf(category.name) + 1;
    const fillRange = (start: number, end = start + 1) => {
      classes.data.fill(label, start, end);
      instances.fill(index + 1, start, end);
    };
    if (!Array.isArray(segmentation)) forEachRlePixel(segmentation.counts, classes, fillRange);
    else {
      for (const ring of segmentation.map(toPoints))
        forEachSpan([ring], classes, (row, start, end) => fillRange(row * width + start, row * width + end));
    }
  }
  return { classes, instances };
}
