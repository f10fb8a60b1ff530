import type { DeliverOptions } from '../../operations/deliver.ts';
import { PRODUCT_SUFFIXES } from '../../operations/products.ts';
import { LAYER_NAMES } from '../../survey/shape.ts';
import type { Survey } from '../../survey/survey.ts';
import { openDialog } from '../dialogs/dialog-slice.ts';
import { useExportSlice } from '../export/export-slice.ts';
import { runJob } from '../jobs/run-job.ts';
import { getSurveySource, runOperation } from '../jobs/run-operation.ts';
import { language, t, translateMessage } from '../language/translate.ts';
import { showInfo } from '../notices/notify.ts';
import { downloadBlob, getFileStem } from '../ui/files.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { type DeliverSettings, useDeliverSlice } from './deliver-slice.ts';

const HOMESTEAD_PRODUCTS = ['plans', 'corners', 'notice'];

/** The counts of shown shapes. */
export function countShapes(survey: Survey) {
  const [buildings, homesteads] = LAYER_NAMES.map((layer) => {
    const shapes = survey.listShown(layer);
    return { all: shapes.length, checked: shapes.filter(({ status }) => status === 'accepted').length };
  });
  return { buildings, homesteads, pointCount: survey.settings.points.length };
}

/** The settings as they apply to this survey: nothing that it has no shapes or points for. */
export function resolveScope(
  settings: DeliverSettings,
  { buildings, homesteads, pointCount }: ReturnType<typeof countShapes>,
) {
  const hasChecked = buildings.checked + homesteads.checked > 0;
  const isCheckedOnly = settings.isCheckedOnly && hasChecked;
  const hasHomesteads = homesteads[isCheckedOnly ? 'checked' : 'all'] > 0;
  const unavailable = [...(hasHomesteads ? [] : HOMESTEAD_PRODUCTS), ...(pointCount > 0 ? [] : ['accuracy'])];
  const products = Object.keys(PRODUCT_SUFFIXES).filter(
    (id) => settings.products.includes(id) && !unavailable.includes(id),
  );
  return { hasChecked, isCheckedOnly, unavailable, products };
}

export function getDeliverOptions(workspace: Workspace): DeliverOptions {
  const { image, imageId, survey } = workspace;
  const settings = useDeliverSlice.getState();
  const { crsByImageId, encoding } = useExportSlice.getState();
  const { products, isCheckedOnly } = resolveScope(settings, countShapes(survey));
  return {
    source: getSurveySource(workspace),
    image,
    products,
    isCheckedOnly,
    stem: getFileStem(image.name),
    title: settings.titleByImageId[imageId] || getFileStem(image.name),
    hasBasemap: settings.hasBasemap,
    fieldMapScale: settings.fieldMapScale,
    language: settings.sheetLanguage ?? language,
    crs: crsByImageId[imageId],
    shift: survey.settings.datumShift ?? undefined,
    encoding,
  };
}

/** A failure reopens the dialog, since its settings are the usual cause. */
export function downloadDelivery(workspace: Workspace): Promise<void> {
  return runJob({ title: t`Exporting` }, async (job) => {
    try {
      const imageJob = { ...job, readImage: workspace.imagery.readWindow };
      const { file, warnings } = await runOperation('deliver', getDeliverOptions(workspace), imageJob);
      downloadBlob(file, file.name);
      showInfo([t`Exported ${file.name}.`, ...warnings.map(translateMessage)].join(' '));
    } catch (error) {
      if (!job.signal.aborted) openDialog('deliver', { failure: error });
    }
  });
}
