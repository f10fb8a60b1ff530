import { RooftraceError } from '../../i18n/error.ts';
import { type ByteSource, createBlobSource } from '../../platform/files.ts';
import { groupFiles } from '../file-groups.ts';
import { listZipEntries } from '../file-tree.ts';
import type { ReadContext } from '../format.ts';
import { getStem, hasExtension } from '../registry.ts';
import type { RawLayer } from '../vector/data.ts';
import { checkFileSize } from '../vector/limits.ts';

/** The layers of every vector file in a zip. The declared sizes are checked before anything is unpacked. */
export async function readArchiveLayers(archive: ByteSource, context: ReadContext): Promise<RawLayer[]> {
  const entries = await listZipEntries(archive, context.encoding);
  const vectorGroups = groupFiles(entries.map(({ path }) => path)).groups.filter(
    ({ format }) => format.kind === 'vector',
  );
  // Beside other vector files, a .json is metadata.
  const groupsWithoutJson = vectorGroups.filter(({ paths }) => !hasExtension(paths[0], '.json'));
  const groups = groupsWithoutJson.length > 0 ? groupsWithoutJson : vectorGroups;
  if (groups.length === 0) throw new RooftraceError('zip.noVectorFile', { fileName: archive.name });
  const entriesByPath = new Map(entries.map((entry) => [entry.path, entry]));
  const getEntries = (paths: readonly string[]) => paths.flatMap((path) => entriesByPath.get(path) ?? []);
  const unpackedSize = getEntries(groups.flatMap(({ paths }) => paths)).reduce((sum, { size }) => sum + size, 0);
  checkFileSize({ name: archive.name, size: unpackedSize }, 'zip.tooLarge');

  const layers: RawLayer[] = [];
  for (const { format, paths } of groups) {
    const files = await Promise.all(getEntries(paths).map(({ extract }) => extract()));
    const fileLayers = (await format.readLayers?.(createBlobSource(files[0]), { ...context, files })) ?? [];
    // A KMZ's document is always called doc.kml.
    const defaultName = hasExtension(archive.name, '.kmz') ? '' : getStem(files[0].name);
    layers.push(...fileLayers.map((layer) => ({ ...layer, name: layer.name || defaultName })));
  }
  return layers;
}
