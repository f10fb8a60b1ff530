import { startWorker } from '#platform/workers';
import { SAMPLE_NAME } from '../../sample/name.ts';
import type { SampleWorker } from '../../sample/sample.worker.ts';
import sampleWorkerUrl from '../../sample/sample.worker.ts?worker&url';
import { cancelAllJobs } from '../jobs/job-slice.ts';
import { formatCount, t } from '../language/translate.ts';
import { dismissNotice } from '../notices/notice-slice.ts';
import { showError, showInfo } from '../notices/notify.ts';
import type { OpenRequest, Workspace } from '../workspace/workspace.ts';
import { setWorkspace, useWorkspaceSlice } from '../workspace/workspace-slice.ts';
import { finishOpening, startOpening, useOpeningSlice } from './opening-slice.ts';

export function openSample(): Promise<unknown> {
  return openImage(t`Drawing a synthetic village…`, async () => {
    const worker = startWorker<SampleWorker>(sampleWorkerUrl);
    return { ref: { files: [await worker.call((api) => api.draw()).finally(() => worker.stop())] } };
  });
}

export const isSample = (imageName: string) => imageName === SAMPLE_NAME;

export const openUrl = (address: string) =>
  openImage(t`Opening the image…`, async () => ({ ref: { files: [address] }, source: { address } }));

/**
 * What is open stays as it is until the new image has been read. Gives the image's workspace, unless it failed, the user
 * gave up, or `prepare` found nothing to open.
 */
export async function openImage(
  label: string,
  prepare: (signal: AbortSignal) => Promise<OpenRequest | undefined>,
): Promise<Workspace | undefined> {
  const { workspace: current } = useWorkspaceSlice.getState();
  if (useOpeningSlice.getState().opening) return void showError(t`Wait until this image has opened, then try again.`);
  const lifetime = new AbortController();
  startOpening(label, () => lifetime.abort());
  dismissNotice();
  try {
    const [what, { openWorkspace }] = await Promise.all([
      prepare(lifetime.signal),
      import('../workspace/workspace.ts'),
    ]);
    lifetime.signal.throwIfAborted();
    const workspace = what && (await openWorkspace(what, lifetime, current));
    const isOpen = current !== undefined && workspace === current;
    if (isOpen) showInfo(t`“${current.image.name}” is open already.`);
    else if (workspace && (await confirmLeave(current)) && !lifetime.signal.aborted)
      return showWorkspace(workspace, current);
    lifetime.abort();
    return isOpen ? current : undefined;
  } catch (error) {
    if (!lifetime.signal.aborted) showError(error);
    lifetime.abort();
    return undefined;
  } finally {
    // Giving the open image a new position closes it first. If that then fails, its survey is safe in storage.
    if (useWorkspaceSlice.getState().workspace?.signal.aborted) setWorkspace(undefined);
    finishOpening();
  }
}

/** Goes back to the start screen. */
export async function closeImage(): Promise<void> {
  const { workspace } = useWorkspaceSlice.getState();
  cancelAllJobs();
  if (!(await confirmLeave(workspace))) return;
  workspace?.close();
  setWorkspace(undefined);
}

async function confirmLeave(current?: Workspace): Promise<boolean> {
  await current?.backup?.flush();
  return (
    !current ||
    (await current.autosave.flush()) ||
    confirm(t`Changes to “${current.image.name}” could not be stored. Discard them?`)
  );
}

function showWorkspace(workspace: Workspace, previous?: Workspace): Workspace {
  cancelAllJobs();
  previous?.close();
  setWorkspace(workspace);
  const { buildingCount } = workspace.survey;
  if (buildingCount > 0 && workspace.backup)
    showInfo(t`Your survey of this image is back, with ${formatCount(buildingCount, 'buildings')}.`);
  return workspace;
}
