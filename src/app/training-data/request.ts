import { proxy } from 'comlink';
import type { DatasetFormat } from '../../formats/dataset/dataset.ts';
import type { TilingOptions } from '../../formats/dataset/tiling/options.ts';
import { getTrustedLabels } from '../../formats/dataset/trusted-labels.ts';
import { RooftraceError } from '../../i18n/error.ts';
import type { ExportTilesOptions } from '../../operations/export-tiles.ts';
import { openImagery } from '../imagery/imagery.ts';
import { runWorkerJob } from '../jobs/run-job.ts';
import { formatCount, formatNumber, t, translateMessage } from '../language/translate.ts';
import { showInfo } from '../notices/notify.ts';
import { getLiftingOptions } from '../shadows/lifting.ts';
import { downloadBlob, getFileStem } from '../ui/files.ts';
import { readSurveySnapshot } from '../workspace/stored-survey.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { chooseZipFile } from './choose-zip-file.ts';
import type { TrainingDataWorker } from './training-data.worker.ts';
import trainingDataWorkerUrl from './training-data.worker.ts?worker&url';

export { trainingDataWorkerUrl };

export type SurveyedImage = Pick<Workspace, 'imageId' | 'image' | 'ref' | 'survey'>;

export interface TrainingDataChoices {
  readonly format: DatasetFormat;
  readonly tiling: TilingOptions;
  readonly trustsAll: boolean;
  /** Further images of the dataset, beside the open one. */
  readonly others: readonly SurveyedImage[];
}

export async function createRequest(workspace: Workspace, choices: TrainingDataChoices): Promise<ExportTilesOptions> {
  const { format, tiling, trustsAll, others } = choices;
  const lifting = tiling.isLifted ? await getLiftingOptions(workspace.imagery) : undefined;
  const images = [workspace, ...others];
  return {
    format,
    tiling,
    sources: images.map(({ ref, survey }, i) => ({
      ref,
      lifting: i === 0 ? lifting : undefined,
      ...getTrustedLabels(survey, trustsAll),
    })),
    classOrder: images.flatMap(({ survey }) => survey.settings.classes.map(({ name }) => name)),
  };
}

export async function exportTrainingData(workspace: Workspace, choices: TrainingDataChoices, byteCount: number) {
  const name = `${getFileStem(workspace.image.name)}.${choices.format}.zip`;
  const file = await chooseZipFile(name, byteCount);
  await runWorkerJob<TrainingDataWorker>(
    { title: t`Exporting` },
    trainingDataWorkerUrl,
    async ({ worker, onProgress }) => {
      const request = await createRequest(workspace, choices);
      const { zip, result } = await worker.call((api) => api.exportZip(request, file, proxy(onProgress)));
      if (zip) downloadBlob(zip, name);
      const summary = t`Exported ${formatNumber(result.train)} training and ${formatCount(result.val, 'validationTiles')}.`;
      showInfo([summary, ...result.warnings.map(translateMessage)].join(' '));
    },
  );
}

/** An image with the survey that this browser has stored for it. */
export async function loadSurveyedImage(files: readonly File[]): Promise<SurveyedImage> {
  const lifetime = new AbortController();
  try {
    const { imageId, fileInfo, applyGeoreference } = await openImagery({ files }, lifetime.signal);
    const stored = await readSurveySnapshot(imageId);
    const placed = stored && (await applyGeoreference(stored.given));
    if (!stored || !placed) throw new RooftraceError('storage.noSurvey', { fileName: fileInfo.name });
    const { image } = placed;
    return { imageId, image, ref: { files, given: stored.given }, survey: stored.createSurvey(image) };
  } finally {
    lifetime.abort();
  }
}
