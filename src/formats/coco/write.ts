import { getTotalArea } from '../../geometry/overlay.ts';
import { getUnionBounds } from '../../geometry/polygon.ts';
import type { Size } from '../../raster/rect.ts';
import { type TileObject, traceMasks } from '../dataset/annotation.ts';
import type { DatasetFile } from '../dataset/dataset.ts';
import {
  createIndexEntry,
  type DatasetEncoder,
  type EncoderOptions,
  groupBySplit,
  type IndexEntry,
} from '../dataset/encoder.ts';
import { encodeRle } from './rle.ts';

/** Readers take the union of an annotation's polygons, which would fill a hole, so an object with one is run-length encoded. */
export function createCocoGeometry({ polygons }: TileObject, { width, height }: Size) {
  const { minX, minY, maxX, maxY } = getUnionBounds(polygons);
  const segmentation = polygons.some((rings) => rings.length > 1)
    ? { size: [height, width], counts: encodeRle(polygons, { width, height }) }
    : polygons.map(([ring]) => ring.flat());
  return { segmentation, area: getTotalArea(polygons), bbox: [minX, minY, maxX - minX, maxY - minY] };
}

export function createCocoEncoder({ classNames }: EncoderOptions): DatasetEncoder {
  return {
    root: '',
    supportsVoid: false,
    requiresJpeg: false,
    encodeTile(tile) {
      const { id, splits, image, imageExtension, labels } = tile;
      const records = traceMasks(labels).objects.map((object) => ({
        category_id: object.label,
        ...createCocoGeometry(object, labels.classes),
        iscrowd: 0,
      }));
      return {
        files: splits.map((split) => [`images/${split}/${id}${imageExtension}`, image]),
        entry: { ...createIndexEntry(tile), records },
      };
    },
    encodeIndex: (entries) =>
      [...groupBySplit(entries)].map(
        ([split, members]): DatasetFile => [
          `annotations/instances_${split}.json`,
          formatInstances(members, classNames),
        ],
      ),
  };
}

function formatInstances(entries: readonly IndexEntry[], classNames: readonly string[]): string {
  return JSON.stringify({
    info: { description: 'Exported by Rooftrace' },
    licenses: [],
    categories: classNames.map((name, i) => ({ id: i + 1, name, supercategory: '' })),
    images: entries.map(({ id, imageExtension, width, height }, i) => ({
      id: i + 1,
      file_name: id + imageExtension,
      width,
      height,
    })),
    annotations: entries
      .flatMap(({ records = [] }, i) => records.map((record) => ({ image_id: i + 1, ...record })))
      .map((annotation, i) => ({ id: i + 1, ...annotation })),
  });
}
