import { useEffect, useState } from 'react';
import type { CheckResult } from '../../operations/check.ts';
import { removeSuggestions } from '../../operations/source.ts';
import { getSurveySource, runOperation } from '../jobs/run-operation.ts';
import { showError } from '../notices/notify.ts';
import { subscribeToSurvey } from '../state/survey-events.ts';
import type { Workspace } from '../workspace/workspace.ts';

interface IssuesState {
  /** Undefined until the first run ends. */
  readonly result?: CheckResult;
  /** The survey has changed since `result` was computed. */
  readonly isOutdated: boolean;
}

const DEBOUNCE_MS = 150;
/** Receiving tens of thousands of issues would block the page. Further ones appear as these are fixed. */
const MAX_ISSUES_PER_KIND = 1000;

/** Checks the survey in a worker, and again after each change. */
export function useIssues(workspace: Workspace, isCheckedOnly = false): IssuesState {
  const [state, setState] = useState<IssuesState>({ isOutdated: true });
  useEffect(() => {
    let controller = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const runChecks = ({ signal }: AbortController) => {
      const source = getSurveySource(workspace);
      runOperation(
        'check',
        { source: isCheckedOnly ? removeSuggestions(source) : source, maxIssuesPerKind: MAX_ISSUES_PER_KIND },
        { signal },
      ).then(
        (result) => signal.aborted || setState({ result, isOutdated: false }),
        (error) => signal.aborted || showError(error),
      );
    };
    const cancel = () => {
      clearTimeout(timer);
      controller.abort();
    };
    const schedule = (delayMs: number) => {
      cancel();
      controller = new AbortController();
      setState(({ result }) => ({ result, isOutdated: true }));
      timer = setTimeout(runChecks, delayMs, controller);
    };
    schedule(0);
    const unsubscribe = subscribeToSurvey(() => schedule(DEBOUNCE_MS));
    return () => {
      cancel();
      unsubscribe();
    };
  }, [workspace, isCheckedOnly]);
  return state;
}
