import type { LayerName } from '../../survey/shape.ts';
import { createSlice } from '../state/slice.ts';
import type { Condition } from './row-filter.ts';

export type TableId = LayerName | 'register' | 'checks' | 'findings';

interface TableFilter {
  readonly query: string;
  /** Empty for no filter. */
  readonly columnTitle: string;
  readonly condition: Condition;
  readonly text: string;
}

const [useTableSlice, setState] = createSlice<{ readonly table?: TableId; readonly filter: TableFilter }>(
  { filter: { query: '', columnTitle: '', condition: 'empty', text: '' } },
  { resetsWithWorkspace: true },
);

export { useTableSlice };

export const showTable = (table: TableId) => setState({ table });

export const closeTable = () => setState({ table: undefined });

export const setTableFilter = (change: Partial<TableFilter>) =>
  setState(({ filter }) => ({ filter: { ...filter, ...change } }));
