import type { Command } from 'commander';

interface CommandModule {
  /** Declares the command's arguments, options and action. */
  defineCommand(command: Command): void;
}

const createEntry = (summary: string, load: () => Promise<CommandModule>) => ({ summary, load });

const loadDatasetExport = () => import('./commands/export-dataset.ts');

/** In the order of `--help`. Only the invoked command's module loads, so no command waits for another's libraries. */
export const COMMANDS: Record<string, ReturnType<typeof createEntry>> = {
  info: createEntry('describe an orthophoto', () => import('./commands/info.ts')),
  deshadow: createEntry('lift shadows, and write a tiled GeoTIFF', () => import('./commands/deshadow.ts')),
  segment: createEntry('detect buildings', () => import('./commands/segment.ts')),
  outline: createEntry('outline the roof at each point of a table', () => import('./commands/outline.ts')),
  batch: createEntry('detect buildings in many orthophotos, resumably', () => import('./commands/batch.ts')),

  convert: createEntry('write a vector file in another format or CRS', () => import('./commands/convert.ts')),
  compare: createEntry('compare with parcels or an earlier survey', () => import('./commands/compare.ts')),

  join: createEntry('add a household list’s columns to homesteads', () => import('./commands/join.ts')),
  check: createEntry('list overlaps, gaps, missing values and other faults', () => import('./commands/check.ts')),
  accuracy: createEntry('compare corners with GNSS check points', () => import('./commands/accuracy.ts')),
  sheets: createEntry('write printable parcel plans, field maps and notices', () => import('./commands/sheets.ts')),
  merge: createEntry('merge project files', () => import('./commands/merge.ts')),

  'export-voc': createEntry('cut labelled images into a PASCAL VOC dataset, or convert one', loadDatasetExport),
  'export-coco': createEntry('the same for COCO', loadDatasetExport),
  'export-yolo': createEntry('the same for YOLO segmentation', loadDatasetExport),
  'find-label-errors': createEntry(
    'rank a dataset’s tiles by disagreement with a model',
    () => import('./commands/find-label-errors.ts'),
  ),

  train: createEntry('train a model', () => import('./commands/train.ts')),
  study: createEntry('train a list of recipes, and compare their scores', () => import('./commands/study.ts')),
  adapt: createEntry('fine-tune a model on a labelled part of one image', () => import('./commands/adapt.ts')),
  evaluate: createEntry('score a model or a vector file against labels', () => import('./commands/evaluate.ts')),
  'export-model': createEntry('write a model as ONNX, for QGIS and Python', () => import('./commands/export-model.ts')),
};
