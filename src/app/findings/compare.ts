import { DEFAULT_TOLERANCE_METRES } from '../../survey/findings/tolerance.ts';
import type { ReferenceLayer } from '../../survey/settings.ts';
import { openDialog } from '../dialogs/dialog-slice.ts';
import { runJob } from '../jobs/run-job.ts';
import { getSurveySource, runOperation } from '../jobs/run-operation.ts';
import { t } from '../language/translate.ts';
import { closeTable, showTable, useTableSlice } from '../table/table-slice.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { useEarlierImageSlice } from './earlier-image-slice.ts';
import { type ComparisonState, clearFindings, markFindingsOutdated, setFindings } from './findings-slice.ts';

/** Stops watching the survey for the findings that are shown. */
let unsubscribe: (() => void) | undefined;

export async function startComparison(workspace: Workspace, reference: ReferenceLayer, kind: ComparisonState['kind']) {
  const comparison = { reference, kind, tolerance: DEFAULT_TOLERANCE_METRES };
  if (kind === 'parcels') openDialog('parcelFields', { comparison });
  else await runComparison(workspace, comparison);
}

export function runComparison(workspace: Workspace, comparison: ComparisonState): Promise<void> {
  const { survey, imagery } = workspace;
  const { reference, result: _, ...settings } = comparison;
  return runJob({ title: t`Comparing` }, async (job) => {
    const covered = useEarlierImageSlice.getState().earlierImage?.covered ?? reference.covered;
    const imageCoverage = settings.kind === 'earlier' ? await imagery.getCoverage() : undefined;
    const options = {
      ...settings,
      source: getSurveySource(workspace),
      reference: { ...reference, covered },
      imageCoverage,
    };
    let hasChanged = false;
    const stopWatching = survey.subscribe(() => {
      hasChanged = true;
    });
    const result = await runOperation('compare', options, job).finally(stopWatching);
    setFindings({ ...comparison, result });
    showTable('findings');

    const handleSurveyChange = () => {
      if (survey.settings.references.includes(reference)) return markFindingsOutdated();
      unsubscribe?.();
      clearFindings();
      if (useTableSlice.getState().table === 'findings') closeTable();
    };
    unsubscribe?.();
    unsubscribe = survey.subscribe(handleSurveyChange);
    if (hasChanged) handleSurveyChange();
  });
}
