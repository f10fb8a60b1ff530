import { groupFiles } from '../../formats/file-groups.ts';
import { getStem, hasExtension } from '../../formats/registry.ts';
import { createMessage, type Message } from '../../i18n/catalog.ts';

export interface ClassifyOptions {
  /** Whether the paths are the content of one directory. */
  readonly isDirectory?: boolean;
  /** The images whose pixels are those of a mask. See `findMasks`. */
  readonly maskPaths?: readonly string[];
}

/** Each list of paths has a main file followed by its sidecars. */
export interface Classification {
  /** Whether the dataset readers should examine the files first. */
  readonly mayBeDataset: boolean;
  /** One image, or all its parts. */
  readonly image: readonly string[];
  /** Vector files and masks. The files of one export, such as `a.shp` and `a.homesteads.shp`, are together. */
  readonly layers: readonly (readonly string[])[];
  readonly tables: readonly string[];
  readonly projects: readonly string[];
  readonly model: readonly string[];
  /** Why nothing can be opened, if so. */
  readonly error?: Message;
}

const DOCUMENT_NAME = /^(read.?me|licen[cs]e|copying|notes?|metadata|.*说明).*\.txt$/i;
const IMAGE_SIDECAR = /\.(\w{2,4}w|wld|prj|aux\.xml|ovr|msk)$/i;
const MASK_WORD = /(^|[\W_])(masks?|labels?|gt|seg|buildings)([\W_]|$)|标签|掩膜/i;

/** Sorts chosen files by what they are. Sidecars follow their main file, and documents are left out. */
export function classifyFiles(
  paths: readonly string[],
  { isDirectory = false, maskPaths = [] }: ClassifyOptions = {},
): Classification {
  const topLevelPaths = paths.filter((path) => !(isDirectory && path.includes('/')) && !DOCUMENT_NAME.test(path));
  // A TensorFlow.js model is a .json file with .bin shards.
  const hasShards = topLevelPaths.some((path) => hasExtension(path, '.bin'));
  const isGraphFile = (path: string) => path === 'model.json' || (hasShards && hasExtension(path, '.json', '.bin'));
  const { groups, remainder } = groupFiles(topLevelPaths.filter((path) => !isGraphFile(path)));
  const listGroups = (...kinds: string[]) =>
    groups.filter(({ format }) => kinds.includes(format.kind)).map((group) => group.paths);
  const { image: imageGroups = [], mask: masks = [] } = Object.groupBy(listGroups('image'), ([path]) =>
    maskPaths.includes(path) ? 'mask' : 'image',
  );
  const image = [...new Set(imageGroups.flat())];
  const mayBeDataset =
    (isDirectory && paths.some((path) => path.includes('/'))) ||
    (!isDirectory && paths.length === 1 && hasExtension(paths[0], '.zip'));
  const empty = { mayBeDataset, image, layers: [], tables: [], projects: [], model: [] };
  // A directory of parts also holds the flight's reports and tile indexes.
  if (isDirectory && image.length > 0) return empty;

  const exportGroups = Map.groupBy(listGroups('vector', 'archive'), ([path]) =>
    path.replace(/\.homesteads(?=\.\w+$)/i, ''),
  );
  const layers = [
    ...exportGroups.values().map((files) => files.toSorted((a, b) => a[0].length - b[0].length).flat()),
    ...masks,
  ];
  const projects = listGroups('project').flat();
  const modelFiles = [...listGroups('model').flat(), ...topLevelPaths.filter(isGraphFile)];
  // An ONNX model's external data may have any name.
  const model = modelFiles.length > 0 ? [...modelFiles, ...remainder] : [];
  const isPlainTextTable = layers.length + projects.length + model.length === 0;
  const tables = listGroups('table')
    .map(([path]) => path)
    .filter((path) => isPlainTextTable || !hasExtension(path, '.txt'));
  const result = { ...empty, layers, tables, projects, model };
  if ([image, layers, tables, projects, model].some(({ length }) => length > 0)) return result;
  return { ...result, ...classifyRemainder(isDirectory ? [] : remainder, paths[0] ?? '') };
}

/** A file with an unknown extension may be an image, which its content decides. */
function classifyRemainder(paths: readonly string[], firstPath: string): Partial<Classification> {
  const shapefilePart = paths.find((path) => hasExtension(path, '.dbf', '.shx', '.cpg'));
  if (shapefilePart) return { error: createMessage('shapefile.missingShp', { fileName: shapefilePart }) };
  if (paths.length === 0) return { error: createMessage('import.nothingToOpen', { fileName: firstPath }) };
  if (paths.every((path) => IMAGE_SIDECAR.test(path)))
    return { error: createMessage('import.orphanSidecar', { fileName: paths[0] }) };
  return { image: paths };
}

/** Whether an image's name suggests a mask: it has a word such as "mask", or it is the PNG twin of another image. */
export function isNamedLikeMask(path: string, imagePaths: readonly string[]): boolean {
  const isTwin = (other: string) => other !== path && getStem(other) === getStem(path);
  return MASK_WORD.test(path) || (hasExtension(path, '.png') && imagePaths.some(isTwin));
}
