import { createSlice, resetWorkspaceSlices } from '../state/slice.ts';
import type { Workspace } from './workspace.ts';

const [useWorkspaceSlice, setState] = createSlice<{ readonly workspace?: Workspace }>({});

export { useWorkspaceSlice };

/** Shows another image, or the start screen, and resets all state that belonged to the previous image. */
export function setWorkspace(workspace: Workspace | undefined): void {
  resetWorkspaceSlices();
  setState({ workspace });
}
