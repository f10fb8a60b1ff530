import { joinParts } from '../../formats/vector/records.ts';
import { createImportEdit } from '../../operations/import/commit.ts';
import type { ImportPreview } from '../../operations/import/preview.ts';
import { formatCount, t } from '../language/translate.ts';
import { commitIncomingEdit } from '../project/incoming.ts';
import type { Workspace } from '../workspace/workspace.ts';

export function describeResult({ result }: ImportPreview): string | undefined {
  if (!result) return undefined;
  const count =
    'points' in result
      ? formatCount(result.points.length, 'points')
      : formatCount(joinParts(result.layers.flatMap(({ features }) => features)).length, 'polygons');
  return t`${count} on this image`;
}

/** Commits a preview as one undo step, and returns the text of the notice. */
export function commitImport(
  workspace: Workspace,
  preview: ImportPreview,
  options: Parameters<typeof createImportEdit>[2],
): string {
  const { result, choices } = preview;
  const edit = createImportEdit(workspace.survey, preview, options);
  if (choices.role === 'buildings' || choices.role === 'homesteads') return commitIncomingEdit(workspace, edit);
  workspace.history.commit(edit);
  if (result && 'points' in result) return t`Added ${formatCount(result.points.length, 'points')} to snap to.`;
  return choices.role === 'workArea'
    ? t`Detection and review now keep to the imported work area.`
    : t`Added it in purple. Under Layers, you can check the buildings against it.`;
}
