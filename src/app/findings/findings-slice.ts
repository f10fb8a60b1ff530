import type { CompareOptions, CompareResult } from '../../operations/compare.ts';
import type { ReferenceLayer } from '../../survey/settings.ts';
import { createSlice } from '../state/slice.ts';

export interface ComparisonState extends Pick<CompareOptions, 'kind' | 'tolerance' | 'idField' | 'permitField'> {
  readonly reference: ReferenceLayer;
  readonly result?: CompareResult;
}

interface FindingsState {
  readonly findings?: ComparisonState;
  /** Whether the survey has changed since the latest comparison read it. */
  readonly isOutdated: boolean;
}

const [useFindingsSlice, setState] = createSlice<FindingsState>({ isOutdated: false }, { resetsWithWorkspace: true });

export { useFindingsSlice };

export const setFindings = (findings: ComparisonState) => setState({ findings, isOutdated: false });

export const markFindingsOutdated = () => setState({ isOutdated: true });

export const clearFindings = () => setState({ findings: undefined, isOutdated: false });
