import { type Column, getCellText } from './column.ts';

export const CONDITIONS = ['empty', 'filled', 'equals', 'duplicate', 'invalid'] as const;
export type Condition = (typeof CONDITIONS)[number];

export interface RowFilter<Row> {
  readonly column: Column<Row>;
  readonly condition: Condition;
  /** The operand of `equals`. */
  readonly text: string;
}

export function filterRows<Row>(rows: readonly Row[], { column, condition, text }: RowFilter<Row>): Row[] {
  const groups = condition === 'duplicate' ? Map.groupBy(rows, (row) => getCellText(column, row)) : undefined;
  const predicates: Record<Condition, (cell: string) => boolean> = {
    empty: (cell) => cell === '',
    filled: (cell) => cell !== '',
    equals: (cell) => cell.toLowerCase() === text.trim().toLowerCase(),
    duplicate: (cell) => cell !== '' && (groups?.get(cell)?.length ?? 0) > 1,
    invalid: (cell) => cell !== '' && Boolean(column.isInvalid?.(cell)),
  };
  return rows.filter((row) => predicates[condition](getCellText(column, row)));
}

/** The rows in which every word of `query` occurs in some column, ignoring case. */
export function searchRows<Row>(rows: readonly Row[], columns: readonly Column<Row>[], query: string): readonly Row[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return rows;
  return rows.filter((row) =>
    words.every((word) => columns.some((column) => getCellText(column, row).toLowerCase().includes(word))),
  );
}
