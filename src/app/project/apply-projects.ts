import type { NamedProject } from '../../operations/merge-projects.ts';
import { createReplaceEdit } from '../../survey/merge/edits.ts';
import { showInfo } from '../notices/notify.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { commitIncomingEdit } from './incoming.ts';

/** Merges `projects` with each other, and then with the open survey or in place of it, as one undoable edit. */
export async function applyProjects(
  workspace: Workspace,
  projects: readonly NamedProject[],
  mode: 'merge' | 'replace',
) {
  const { mergeProjects } = await import('../../operations/merge-projects.ts');
  const { survey } = workspace;
  const image = { ...workspace.image, id: workspace.imageId };
  const { project, warnings } = mergeProjects({
    projects: mode === 'merge' ? [{ image, content: survey.getContent() }, ...projects] : projects,
    image,
    datumShift: survey.settings.datumShift ?? undefined,
  });
  showInfo(commitIncomingEdit(workspace, createReplaceEdit(survey, project.content), warnings));
}
