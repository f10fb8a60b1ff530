import { startWorker } from '#platform/workers';
import { findFormat } from '../../formats/registry.ts';
import { createMessage } from '../../i18n/catalog.ts';
import { RooftraceError } from '../../i18n/error.ts';
import { readTileRecords, writeTileRecords } from '../../platform/dataset-storage.ts';
import { addMissingClasses } from '../../survey/settings.ts';
import { formatCount, t, translateMessage } from '../language/translate.ts';
import { showInfo } from '../notices/notify.ts';
import type { FileSelection } from '../open/file-selection.ts';
import { closeImage, openImage } from '../open/open-image.ts';
import { finishOpening, startOpening, useOpeningSlice } from '../open/opening-slice.ts';
import { startAutosave } from '../workspace/autosave.ts';
import { listSurveys, lockSurvey } from '../workspace/survey-storage.ts';
import { useWorkspaceSlice } from '../workspace/workspace-slice.ts';
import type { DatasetWorker } from './dataset.worker.ts';
import datasetWorkerUrl from './dataset.worker.ts?worker&url';
import { type DatasetSession, setSession, type TileRecord, useDatasetSlice } from './dataset-slice.ts';
import { openTile } from './open-tile.ts';

/** One tile and its augmented copies, which opened as that tile's image. */
const SINGLE_IMAGE_TILE_COUNT = 8;

// Opening any other image, or the start screen, closes the dataset.
useWorkspaceSlice.watch(
  ({ workspace }) => workspace,
  (workspace) => {
    const { session } = useDatasetSlice.getState();
    if (session && workspace?.autosave !== session.autosave) setSession(undefined);
  },
);

/** Opens a dataset at its first unchecked tile, with the work that this browser has stored. Returns false for other files. */
export async function openDatasetSelection(selection: FileSelection): Promise<boolean> {
  if (useOpeningSlice.getState().opening) return true;
  const lifetime = new AbortController();
  startOpening(t`Opening the dataset…`, () => lifetime.abort());
  try {
    const loaded = await loadSession(selection, lifetime).finally(finishOpening);
    if (!loaded) return false;
    const { session, records, outdatedCount } = loaded;
    if (await openLegacySurvey(session)) return true;
    await closeImage();
    if (useWorkspaceSlice.getState().workspace) return true;
    setSession(session, records);
    void navigator.storage.persist();
    await openTile((session.tiles.find(({ id }) => !records.get(id)?.isChecked) ?? session.tiles[0]).id);
    if (outdatedCount > 0) showInfo(translateMessage(createMessage('dataset.changedOnDisk', { count: outdatedCount })));
    return true;
  } finally {
    if (useDatasetSlice.getState().session?.lifetime !== lifetime) lifetime.abort();
  }
}

/** Offers a survey that version 0.2 stored for the dataset as one mosaic. Returns whether the user chose it. */
async function openLegacySurvey({ layout, tiles, worker }: DatasetSession): Promise<boolean> {
  if (layout !== 'voc') return false;
  // The fingerprint reads every tile, so it is computed only if some survey is named after a directory, as a mosaic is.
  const records = (await listSurveys()).filter(
    ({ imageName }) => tiles.length <= SINGLE_IMAGE_TILE_COUNT || findFormat(imageName)?.kind !== 'image',
  );
  if (records.length === 0) return false;
  const mosaicId = await worker.call((api) => api.computeLegacyMosaicId());
  const record = records.find(({ imageId }) => imageId === mosaicId);
  if (!record) return false;
  const buildings = formatCount(record.count, 'buildings');
  if (
    !confirm(
      t`This browser has an earlier survey of this dataset as one image, with ${buildings}. Open that survey? Cancel opens the tiles.`,
    )
  )
    return false;
  await openImage(t`Opening the dataset…`, () => worker.call((api) => api.createLegacyMosaic()));
  return true;
}

async function loadSession({ files, directoryName }: FileSelection, lifetime: AbortController) {
  const { signal } = lifetime;
  const name = directoryName ?? [...files.keys()][0];
  const worker = startWorker<DatasetWorker>(datasetWorkerUrl, signal);
  const summary = await worker.call((api) => api.open(name, files));
  if (!summary) return undefined;
  const isReopened = useDatasetSlice.getState().session?.id === summary.id;
  if (isReopened) await closeImage().then(() => setSession(undefined));
  if (!(await lockSurvey(summary.id, signal, isReopened)))
    throw new RooftraceError('storage.locked', { fileName: name });

  const records = await readTileRecords<TileRecord>(summary.id);
  let outdatedCount = 0;
  for (const [id, { correction, baseDigest = '', ...rest }] of records) {
    const state = correction && (await worker.call((api) => api.checkCorrection(id, correction, baseDigest)));
    if (state === 'applied') records.set(id, rest);
    if (state === 'outdated') outdatedCount++;
  }

  // A write can outlast the session, so it reads the records that the session last had.
  let latestRecords: ReadonlyMap<string, TileRecord> = records;
  const unwatch = useDatasetSlice.watch(
    (state) => state.records,
    (changed) => {
      if (useDatasetSlice.getState().session === session) latestRecords = changed;
    },
  );
  signal.addEventListener('abort', unwatch);
  const writeRecords = (ids: readonly string[]) =>
    writeTileRecords(summary.id, new Map(ids.map((id) => [id, latestRecords.get(id)])));
  const surveyClasses = addMissingClasses(
    [],
    summary.classes.map((one) => one.name),
  );
  const session: DatasetSession = {
    ...summary,
    files,
    worker,
    surveyClasses,
    lifetime,
    autosave: startAutosave(writeRecords, signal),
  };
  return { session, records, outdatedCount };
}
