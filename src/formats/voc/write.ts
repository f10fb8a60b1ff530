import type { DatasetFile } from '../dataset/dataset.ts';
import { createIndexEntry, type DatasetEncoder, type EncoderOptions, groupBySplit } from '../dataset/encoder.ts';
import { LABEL_MAP_NAME, sanitizeLabelNames, writeLegend } from '../dataset/legend.ts';
import type { TileLabels } from '../dataset/tile-labels.ts';
import { createAnnotationXml } from './annotation-xml.ts';
import { VOID } from './palette.ts';
import { createMmsegmentationConfig, createPaddleSegFiles } from './trainers.ts';
import { encodePaletteMask } from './write-mask.ts';

export function createVocEncoder({ classNames, year }: EncoderOptions): DatasetEncoder {
  const root = `VOCdevkit/VOC${year}/`;
  const names = sanitizeLabelNames(classNames);
  const addRoot = (files: DatasetFile[]) => files.map(([path, content]): DatasetFile => [root + path, content]);
  return {
    root,
    supportsVoid: true,
    requiresJpeg: true,
    encodeTile(tile) {
      const { id, image, labels } = tile;
      const files = addRoot([
        [`JPEGImages/${id}.jpg`, image],
        [`SegmentationClass/${id}.png`, encodePaletteMask(labels.classes)],
        [`SegmentationObject/${id}.png`, encodePaletteMask(createObjectMask(labels))],
        [`Annotations/${id}.xml`, createAnnotationXml(`VOC${year}`, id, labels, names)],
      ]);
      return { files, entry: createIndexEntry(tile) };
    },
    encodeIndex(entries) {
      const trainval = entries.filter(({ splits }) => splits.some((split) => /^(train|val|trainval)$/.test(split)));
      const splits = { train: [], val: [], ...Object.fromEntries(groupBySplit(entries)) };
      const lists = Object.entries({ ...splits, trainval }).flatMap(([split, members]) => {
        const list = members.map(({ id }) => `${id}\n`).join('');
        return ['Segmentation', 'Main'].map((task): DatasetFile => [`ImageSets/${task}/${split}.txt`, list]);
      });
      return addRoot([
        ...lists,
        [LABEL_MAP_NAME, writeLegend(names)],
        ['mmseg_dataset.py', createMmsegmentationConfig(root.slice(0, -1), names, entries[0].width)],
        ...Object.entries(createPaddleSegFiles(names, splits)),
      ]);
    },
  };
}

let objectMaskBuffer = new Uint8Array();

/**
 * The result is valid until the next call. A palette numbers 254 objects. Any further ones are void here, and remain in
 * the class mask.
 */
function createObjectMask({ classes, instances }: TileLabels) {
  if (objectMaskBuffer.length !== instances.length) objectMaskBuffer = new Uint8Array(instances.length);
  objectMaskBuffer.set(classes.data);
  overlayInstances(instances, objectMaskBuffer);
  return { ...classes, data: objectMaskBuffer };
}

/** Processes four pixels at once where they are all of one instance, as nearly all are. */
function overlayInstances(instances: Uint16Array, mask: Uint8Array): void {
  const groupCount = instances.length >> 2;
  const pairs = new Int32Array(instances.buffer, instances.byteOffset, 2 * groupCount);
  const groups = new Int32Array(mask.buffer, mask.byteOffset, groupCount);
  const overlayPixels = (start: number, end: number) => {
    for (let i = start; i < end; i++) if (instances[i] !== 0) mask[i] = Math.min(instances[i], VOID);
  };
  for (let group = 0; group < groupCount; group++) {
    const pair = pairs[2 * group];
    if (pair !== pairs[2 * group + 1] || pair >>> 16 !== (pair & 0xffff)) overlayPixels(4 * group, 4 * group + 4);
    else if (pair !== 0) groups[group] = Math.imul(Math.min(pair & 0xffff, VOID), 0x01010101);
  }
  overlayPixels(4 * groupCount, instances.length);
}
