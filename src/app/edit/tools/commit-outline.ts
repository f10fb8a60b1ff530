import { type Edit, isEmptyEdit } from '../../../survey/edit.ts';
import { setWallLength, type Wall } from '../../../survey/edits/wall-length.ts';
import { t } from '../../language/translate.ts';
import type { ToolContext } from './tool.ts';

/** Commits an edit that sets an outline. Such an edit is empty only if the outline is a sliver. */
export function commitOutline(context: Pick<ToolContext, 'commit' | 'showInfo'>, edit: Edit): void {
  if (isEmptyEdit(edit))
    context.showInfo(t`That outline would be under 1 m² or narrower than 0.8 m, so nothing was changed.`);
  else context.commit(edit);
}

export function commitWallLength(
  context: Pick<ToolContext, 'survey' | 'commit' | 'showInfo'>,
  wall: Wall,
  metres: number,
): void {
  const edit = setWallLength(context.survey, wall, metres);
  if (edit) context.commit(edit);
  else
    context.showInfo(
      t`That length would cross another wall or leave a sliver, so nothing was changed. Drag the corners instead.`,
    );
}
