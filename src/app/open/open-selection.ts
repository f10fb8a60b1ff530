import { startWorker } from '#platform/workers';
import { findFormat } from '../../formats/registry.ts';
import { createError } from '../../i18n/error.ts';
import { classifyFiles, isNamedLikeMask } from '../../operations/import/classify.ts';
import type { ImportWorker } from '../../operations/import/import.worker.ts';
import importWorkerUrl from '../../operations/import/import.worker.ts?worker&url';
import type { Additions } from '../import/add-files.ts';
import { t } from '../language/translate.ts';
import { runAndReportErrors, showInfo } from '../notices/notify.ts';
import { useWorkspaceSlice } from '../workspace/workspace-slice.ts';
import type { FileSelection } from './file-selection.ts';
import { openImage } from './open-image.ts';
import { finishOpening, startOpening, useOpeningSlice } from './opening-slice.ts';

/** Files that were chosen while no image was open. Only the next image that opens is offered them. */
let deferredAdditions: Additions | undefined;

useWorkspaceSlice.watch(
  ({ workspace }) => workspace,
  () => {
    deferredAdditions = undefined;
  },
);

/** Opens the image or the dataset among the chosen files, and offers the rest for import. */
export const openSelection = (selection: FileSelection | Promise<FileSelection>) =>
  runAndReportErrors(async () => routeSelection(await selection));

async function routeSelection(selection: FileSelection): Promise<void> {
  const { files, directoryName, handles } = selection;
  const isDirectory = directoryName !== undefined;
  const maskPaths = isDirectory ? [] : await findMaskPaths([...files.values()]);
  const { image, mayBeDataset, error, ...groups } = classifyFiles([...files.keys()], { isDirectory, maskPaths });
  if (mayBeDataset && (await (await import('../dataset/open-dataset.ts')).openDatasetSelection(selection))) return;
  if (error) throw createError(isDirectory ? { ...error, parameters: { fileName: directoryName } } : error);

  const [firstAddition] = Object.values(groups).flat(2);
  const additions = firstAddition === undefined ? deferredAdditions : { ...groups, files };
  const ref = { files: image.flatMap((path) => files.get(path) ?? []), folder: directoryName };
  const workspace =
    image.length > 0
      ? await openImage(t`Opening the image…`, async () => ({
          ref,
          source: handles && { handles: filterHandles(handles, image) },
        }))
      : useWorkspaceSlice.getState().workspace;
  if (workspace && additions) await (await import('../import/add-files.ts')).addFiles(workspace, additions);
  else if (image.length === 0) {
    deferredAdditions = { ...groups, files, wereDeferred: true };
    showInfo(t`Now open the orthophoto that “${firstAddition}” belongs to.`);
  }
}

/** Reopening a recent survey must not import its layers again. */
const filterHandles = (handles: readonly FileSystemHandle[], imagePaths: readonly string[]) =>
  handles.filter(({ kind, name }) => kind === 'directory' || imagePaths.includes(name));

const MAX_IMAGES_WITH_MASK = 8;

/** Starts a worker only where a mask is plausible, so that opening an orthophoto does not wait for one. */
async function findMaskPaths(files: readonly File[]): Promise<string[]> {
  const images = files.filter(({ name }) => findFormat(name)?.kind === 'image');
  const names = images.map(({ name }) => name);
  const isAlone = images.length <= (useWorkspaceSlice.getState().workspace ? 0 : 1);
  const isMosaic = images.length > MAX_IMAGES_WITH_MASK && !names.some((name) => isNamedLikeMask(name, names));
  if (isAlone || isMosaic) return [];
  // The overlay keeps the user from adding files to the image that is about to close.
  const controller = new AbortController();
  const ownsOverlay = !useOpeningSlice.getState().opening;
  if (ownsOverlay) startOpening(t`Opening the image…`, () => controller.abort());
  await using worker = startWorker<ImportWorker>(importWorkerUrl, controller.signal);
  return await worker.call((api) => api.findMasks(images)).finally(() => ownsOverlay && finishOpening());
}
