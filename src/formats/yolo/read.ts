import { parse } from 'yaml';
import { z } from 'zod';
import { RooftraceError } from '../../i18n/error.ts';
import { patchObjectList, rasteriseAnnotation } from '../dataset/annotation.ts';
import type { DatasetContent, DatasetTile } from '../dataset/dataset.ts';
import { readImageSize, readTreeText, splitLines } from '../dataset/files.ts';
import { getYoloLabelPath, listImagesInDirectories } from '../dataset/layout.ts';
import { createClasses, toPoints } from '../dataset/object-list.ts';
import { listTiles } from '../dataset/splits.ts';
import type { FileTree } from '../file-tree.ts';
import { formatYoloFile, formatYoloRow } from './write.ts';

const configSchema = z.object({
  names: z.union([z.array(z.coerce.string()), z.record(z.string(), z.coerce.string())]),
});

/** From the first YAML file that has `names`, or else from a plain list. */
async function readClassNames(name: string, files: FileTree): Promise<string[]> {
  const paths = [...files.keys()];
  for (const path of paths.filter((one) => /\.ya?ml$/i.test(one))) {
    const { data } = configSchema.safeParse(parse(await readTreeText(files, path), { logLevel: 'silent' }));
    if (!data) continue;
    const names = Object.assign<string[], object>([], data.names);
    // A row's class is its index, so names stay distinct and in position.
    return Array.from(names, (one, i) => (one && names.indexOf(one) === i ? one : `${one ?? 'class'}_${i}`));
  }
  const listPath = paths.find((path) => /(^|\/)(classes\.txt|[^/]+\.names)$/.test(path));
  if (!listPath) throw new RooftraceError('dataset.noYoloNames', { fileName: name });
  return splitLines(await readTreeText(files, listPath));
}

export async function readYoloDataset(name: string, files: FileTree): Promise<DatasetContent> {
  const classes = createClasses(await readClassNames(name, files));
  /** An image without a label file has no objects. */
  const readRows = async ({ imagePath }: DatasetTile) => {
    const path = getYoloLabelPath(imagePath);
    return { path, rows: files.has(path) ? splitLines(await readTreeText(files, path)) : [] };
  };
  return {
    classes,
    hasClassNames: true,
    supportsVoid: false,
    ...(await listTiles(files, listImagesInDirectories([...files.keys()].sort()))),
    async readMasks(tile) {
      const [size, { path, rows }] = await Promise.all([readImageSize(files, tile.imagePath), readRows(tile)]);
      const objects = rows.map((row, i) => {
        const [classIndex, ...coordinates] = row.split(/\s+/).map(Number);
        if (coordinates.length === 4) throw new RooftraceError('dataset.boxesOnly', { fileName: path });
        if (!(classIndex in classes) || coordinates.length < 6 || !coordinates.every(Number.isFinite))
          throw new RooftraceError('dataset.invalidYoloRow', { fileName: path, rowNumber: i + 1 });
        const ring = toPoints(coordinates).map(([x, y]) => [x * size.width, y * size.height] as const);
        return { label: classIndex + 1, instance: i + 1, polygons: [[ring]] };
      });
      return rasteriseAnnotation({ objects, voidPolygons: [] }, size);
    },
    async *patchFiles(changes) {
      for await (const change of changes) {
        const { path, rows } = await readRows(change.tile);
        yield [path, formatYoloFile(patchObjectList(rows, change, (one) => formatYoloRow(one, change.after.classes)))];
      }
    },
  };
}
