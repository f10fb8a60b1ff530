import { stringify } from 'yaml';
import { getDistance, orientRings, type Ring } from '../../geometry/polygon.ts';
import type { Size } from '../../raster/rect.ts';
import { type TileObject, traceMasks } from '../dataset/annotation.ts';
import type { DatasetFile } from '../dataset/dataset.ts';
import { createIndexEntry, type DatasetEncoder, type EncoderOptions, groupBySplit } from '../dataset/encoder.ts';

/** Exact to 0.004 pixels in the largest tile. */
const DECIMAL_PLACES = 6;
/** Bounds the search for a short bridge between two rings. Any pair of vertices gives the same area. */
const MAX_BRIDGE_SAMPLES = 64;

/** A row holds one ring, so holes (wound the opposite way) and further parts are joined to it by zero-width bridges. */
export function formatYoloRow({ label, polygons }: TileObject, { width, height }: Size): string {
  const ring = polygons.flatMap((polygon) => orientRings(polygon)).reduce(bridgeRings);
  const coordinates = ring.flatMap(([x, y]) => [x / width, y / height]);
  return [label - 1, ...coordinates.map((value) => Number(value.toFixed(DECIMAL_PLACES)))].join(' ');
}

function bridgeRings(a: Ring, b: Ring): Ring {
  let best = { i: 0, j: 0, distance: Infinity };
  for (let j = 0; j < b.length; j += Math.ceil(b.length / MAX_BRIDGE_SAMPLES)) {
    for (let i = 0; i < a.length; i++) {
      const distance = getDistance(a[i], b[j]);
      if (distance < best.distance) best = { i, j, distance };
    }
  }
  const { i, j } = best;
  return [...a.slice(0, i + 1), ...b.slice(j), ...b.slice(0, j + 1), ...a.slice(i)];
}

export const formatYoloFile = (rows: readonly string[]) => rows.map((row) => `${row}\n`).join('');

export function createYoloEncoder({ classNames }: EncoderOptions): DatasetEncoder {
  return {
    root: '',
    supportsVoid: false,
    requiresJpeg: false,
    encodeTile(tile) {
      const { id, splits, image, imageExtension, labels } = tile;
      const text = formatYoloFile(traceMasks(labels).objects.map((object) => formatYoloRow(object, labels.classes)));
      const files = splits.flatMap((split): DatasetFile[] => [
        [`images/${split}/${id}${imageExtension}`, image],
        [`labels/${split}/${id}.txt`, text],
      ]);
      return { files, entry: createIndexEntry(tile) };
    },
    encodeIndex(entries) {
      // Without a `path` key, Ultralytics resolves these from the YAML file's own directory.
      const directories = [...groupBySplit(entries).keys()].sort().map((split) => [split, `images/${split}`]);
      const config = { ...Object.fromEntries(directories), names: new Map(classNames.entries()) };
      // PyYAML reads YAML 1.1, in which a plain “no” is a boolean.
      return [['data.yaml', stringify(config, { compat: 'yaml-1.1' })]];
    },
  };
}
