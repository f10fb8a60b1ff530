import { openFile } from '#platform/files';
import { RooftraceError } from '../../i18n/error.ts';
import { type FileRef, getFileName } from '../../platform/files.ts';
import { groupFiles } from '../file-groups.ts';
import type { ReadContext } from '../format.ts';
import { canReadLayers, FORMATS, getStem } from '../registry.ts';
import { readArchiveLayers } from '../zip/read.ts';
import type { RawLayer } from './data.ts';
import { checkFileSize } from './limits.ts';
import { deduplicateNames } from './names.ts';

/** The content of vector files as stored. */
export interface VectorSource {
  readonly fileName: string;
  readonly isMask: boolean;
  /** Their names are distinct and not empty. */
  readonly layers: readonly RawLayer[];
}

/** Decodes every layer of `files`, which are vector files or a mask, with their sidecars. */
export async function readSource(
  files: readonly FileRef[],
  options: Omit<ReadContext, 'files'> = {},
): Promise<VectorSource> {
  const names = files.map(getFileName);
  const groups = groupFiles(names).groups.filter(({ format }) => canReadLayers(format));
  if (groups.length === 0) throw createUnreadableError(names[0]);
  const layers: RawLayer[] = [];
  for (const { format, paths } of groups) {
    const groupedFiles = paths.map((path) => files[names.indexOf(path)]);
    const file = await openFile(groupedFiles[0]);
    // A mask is read in bands, so its size does not matter.
    if (format.kind !== 'image') checkFileSize(file);
    const fileLayers = await (format.readLayers ?? readArchiveLayers)(file, { ...options, files: groupedFiles });
    layers.push(...fileLayers.map((layer) => ({ ...layer, name: layer.name || getStem(file.name) })));
  }
  const layerNames = deduplicateNames(layers.map(({ name }) => name));
  return {
    fileName: groups[0].paths[0],
    isMask: groups[0].format.kind === 'image',
    layers: layers.map((layer, i) => ({ ...layer, name: layerNames[i] })),
  };
}

function createUnreadableError(fileName: string): RooftraceError {
  if (/\.(dbf|shx|prj|cpg)$/i.test(fileName)) return new RooftraceError('shapefile.missingShp', { fileName });
  const extensions = FORMATS.flatMap((format) => (canReadLayers(format) ? format.extensions : [])).join(', ');
  return new RooftraceError('vector.unsupportedInput', { fileName, extensions });
}
