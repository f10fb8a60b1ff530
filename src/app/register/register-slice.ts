import { createSlice } from '../state/slice.ts';

interface RegisterState {
  /** The row that the next clicked homestead receives. */
  readonly activeRowIndex?: number;
  /** The file that was loaded last, so that another of its sheets can be chosen. */
  readonly workbook?: { readonly file: File; readonly sheetNames: readonly string[]; readonly sheetName?: string };
}

const [useRegisterSlice, setState] = createSlice<RegisterState>({}, { resetsWithWorkspace: true });

export { useRegisterSlice };

export const setActiveRow = (activeRowIndex: number | undefined) => setState({ activeRowIndex });

export const setRegisterFile = (workbook: RegisterState['workbook']) =>
  setState({ workbook, activeRowIndex: undefined });
