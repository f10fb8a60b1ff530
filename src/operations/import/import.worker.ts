import { exposeWorkerApi } from '#platform/workers';
import type { ImageInfo } from '../../raster/image-info.ts';
import type { ImportChoices } from './choices.ts';
import { findMasks } from './find-masks.ts';
import { createImportPreviewer } from './preview.ts';

let previewImport: ReturnType<typeof createImportPreviewer>;

const api = {
  findMasks,
  open(files: readonly File[], image: ImageInfo): void {
    previewImport = createImportPreviewer(files, image);
  },
  preview: (choices: ImportChoices) => previewImport(choices),
};

export type ImportWorker = typeof api;

exposeWorkerApi(api);
