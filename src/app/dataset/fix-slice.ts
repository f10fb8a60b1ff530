import { createSlice } from '../state/slice.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { useDatasetSlice } from './dataset-slice.ts';
import { listLabelFixes } from './label-fixes.ts';

const [useFixSlice, setState] = createSlice({ skipCount: 0 }, { resetsWithWorkspace: true });

export { useFixSlice };

export const skipFix = () => setState(({ skipCount }) => ({ skipCount: skipCount + 1 }));

/** The open tile's remaining label errors, and the one that is offered. */
export function getLabelFixes(workspace: Workspace) {
  const { tileId = '', tileErrors } = useDatasetSlice.getState();
  const fixes = listLabelFixes(workspace, tileErrors.get(tileId)?.errors ?? []);
  const index = useFixSlice.getState().skipCount % Math.max(1, fixes.length);
  return { fixes, index, current: fixes.at(index) };
}
