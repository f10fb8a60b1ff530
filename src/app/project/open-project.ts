import type { NamedProject } from '../../operations/merge-projects.ts';
import { openDialog } from '../dialogs/dialog-slice.ts';
import { runVectorJob } from '../jobs/vector-job.ts';
import { t } from '../language/translate.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { applyProjects } from './apply-projects.ts';
import { isUntouched } from './incoming.ts';

/** Asks first unless the survey is untouched and every project is of its image. */
export function openProject(workspace: Workspace, ...files: File[]): Promise<void> {
  return runVectorJob(t`Reading`, async ({ worker }) => {
    const projects: NamedProject[] = [];
    for (const file of files)
      projects.push({ ...(await worker.call((api) => api.readProject(file))), name: file.name });
    const isSameImage = projects.every(({ image }) => image.id === workspace.imageId);
    if (isSameImage && isUntouched(workspace.survey)) await applyProjects(workspace, projects, 'replace');
    else openDialog('project', { projects });
  });
}
