import type { Edit } from '../../survey/edit.ts';
import { openDialog } from '../dialogs/dialog-slice.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** Commits a geometry edit. If it would delete shapes with typed values as a side effect, the user confirms it first. */
export function commitEdit({ history }: Workspace, edit: Edit, onCommit?: () => void): void {
  const commit = () => {
    history.commit(edit);
    onCommit?.();
  };
  if (edit.swallowed?.length) openDialog('swallow', { shapes: edit.swallowed, onConfirm: commit });
  else commit();
}
