import type { Message } from '../../i18n/catalog.ts';
import type { Edit } from '../../survey/edit.ts';
import { listConflictingShapes } from '../../survey/merge/conflicts.ts';
import { isDeepEqual } from '../../survey/merge/values.ts';
import { DEFAULT_SETTINGS } from '../../survey/settings.ts';
import type { Survey } from '../../survey/survey.ts';
import { formatCount, formatNumber, t, translateMessage } from '../language/translate.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** Whether replacing the survey would lose nothing: no shape, and no point, work area, field or other setting. */
export function isUntouched(survey: Survey): boolean {
  const { shapes, settings } = survey.getContent();
  return shapes.length === 0 && isDeepEqual({ ...settings, versions: {} }, DEFAULT_SETTINGS);
}

/** Commits an edit that brings in shapes from a file, and returns the text that reports its result. */
export function commitIncomingEdit({ survey, history }: Workspace, edit: Edit, warnings: readonly Message[] = []) {
  history.commit(edit);
  const conflictCount = listConflictingShapes(survey.getContent()).length;
  return [
    t`The survey now has ${formatCount(survey.buildingCount, 'buildings')}.`,
    ...(conflictCount > 0 ? [t`Conflicts to settle in the side panel: ${formatNumber(conflictCount)}.`] : []),
    ...warnings.map(translateMessage),
  ].join(' ');
}
