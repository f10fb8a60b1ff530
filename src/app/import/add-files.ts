import { createError } from '../../i18n/error.ts';
import { type Classification, classifyFiles } from '../../operations/import/classify.ts';
import { openDialog, useDialogSlice } from '../dialogs/dialog-slice.ts';
import { importModel } from '../models/import-model.tsx';
import { openProject } from '../project/open-project.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** Classified files that belong to an image. */
export interface Additions extends Omit<Classification, 'image' | 'mayBeDataset'> {
  readonly files: ReadonlyMap<string, File>;
  /** Whether they were chosen before any image was open, and so may belong to another. */
  readonly wereDeferred?: boolean;
}

/** Adds a model, projects, layers and tables of points to the open image, in that order. */
export async function addFiles(
  workspace: Workspace,
  { files, model, projects, layers, tables, wereDeferred }: Additions,
): Promise<void> {
  const getFiles = (paths: readonly string[]) => paths.flatMap((path) => files.get(path) ?? []);
  if (model.length > 0) await importModel(getFiles(model));
  if (projects.length > 0) await waitForDialogClose().then(() => openProject(workspace, ...getFiles(projects)));
  const sources = [...layers, ...tables.map((path) => [path])].map(getFiles);
  if (sources.length === 0) return;
  if (model.length + projects.length > 0) await waitForDialogClose();
  if (!workspace.signal.aborted) openDialog('import', { sources, wereDeferred });
}

/** Offers any files for import. A project is offered as a reference layer, and an image as a mask. */
export async function addLayerFiles(chosenFiles: readonly File[]): Promise<void> {
  if (chosenFiles.length === 0) return;
  const paths = chosenFiles.map(({ name }) => name);
  const { layers, tables, projects, error } = classifyFiles(paths, { maskPaths: paths });
  if (error) throw createError(error);
  const groups = [...layers, ...[...projects, ...tables].map((path) => [path])];
  const sources = groups.map((group) => group.map((path) => chosenFiles[paths.indexOf(path)]));
  openDialog('import', {
    sources: sources.length > 0 ? sources : [chosenFiles],
    initialRole: projects.length > 0 ? 'reference' : undefined,
  });
}

function waitForDialogClose(): Promise<void> {
  return new Promise((resolve) => {
    if (!useDialogSlice.getState().dialog) return resolve();
    const unsubscribe = useDialogSlice.watch(
      ({ dialog }) => !dialog,
      () => {
        unsubscribe();
        resolve();
      },
    );
  });
}
