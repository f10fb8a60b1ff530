import { proxy } from 'comlink';
import type { Product } from '../../formats/geotiff/export.ts';
import type { GeoTiffWorker } from '../../formats/geotiff/export.worker.ts';
import geoTiffWorkerUrl from '../../formats/geotiff/export.worker.ts?worker&url';
import type { VectorFormat } from '../../formats/registry.ts';
import type { Layer } from '../../formats/vector/data.ts';
import { hasErrorCode } from '../../i18n/error.ts';
import { openDialog } from '../dialogs/dialog-slice.ts';
import { runJob, runWorkerJob } from '../jobs/run-job.ts';
import { runOperation } from '../jobs/run-operation.ts';
import { t, translateMessage } from '../language/translate.ts';
import { showInfo } from '../notices/notify.ts';
import { getLiftingOptions } from '../shadows/lifting.ts';
import { downloadBlob, getFileStem } from '../ui/files.ts';
import { deviceChoice } from '../url-options.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { useExportSlice } from './export-slice.ts';

/** Exports layers that are not the survey's, such as findings, in the Deliver dialog's grid and encoding. */
export function exportLayers(
  { image, imageId, survey }: Workspace,
  format: VectorFormat,
  layers: readonly Layer[],
): Promise<void> {
  const { crsByImageId, encoding } = useExportSlice.getState();
  const options = {
    source: { ...image.placement, layers },
    fileName: `${getFileStem(image.name)}.${layers[0].name}${format.extensions[0]}`,
    crs: format.crs === 'lon-lat' ? undefined : crsByImageId[imageId],
    shift: survey.settings.datumShift ?? undefined,
    encoding,
  };
  return runJob({ title: t`Exporting` }, async (job) => {
    try {
      const { files, warnings } = await runOperation('export', options, job);
      const { bundleFiles } = await import('../../operations/bundle.ts');
      const file = await bundleFiles(files, `${options.fileName}.zip`);
      downloadBlob(file, file.name);
      showInfo([t`Exported ${file.name}.`, ...warnings.map(translateMessage)].join(' '));
    } catch (error) {
      if (!hasErrorCode(error, 'crs.datumShiftRequired')) throw error;
      openDialog('deliver', { failure: error });
    }
  });
}

export function exportGeoTiff({ ref, image, imagery }: Workspace, product: Product): Promise<void> {
  return runWorkerJob<GeoTiffWorker>({ title: t`Exporting` }, geoTiffWorkerUrl, async ({ worker, onProgress }) => {
    const setup = { ref, device: deviceChoice, lifting: await getLiftingOptions(imagery) };
    const tiff = await worker.call((api) => api.exportTiff(setup, product, proxy(onProgress)));
    downloadBlob(tiff, getFileStem(image.name) + (product === 'mask' ? '.shadows.tif' : '.lifted.tif'));
    showInfo(product === 'mask' ? t`Exported the shadow mask.` : t`Exported the lifted image.`);
  });
}
