export type CellValue = string | number | boolean | undefined;

export interface Column<Row> {
  readonly title: string;
  read(row: Row): CellValue;
  /** Formats numbers, and right-aligns the column. */
  format?(value: number): string;
  readonly isEditable?: boolean;
  /** Suggested while a cell is edited. */
  readonly choices?: readonly string[];
  isInvalid?(value: Exclude<CellValue, undefined>): boolean;
}

export const getCellText = <Row>(column: Column<Row>, row: Row) => String(column.read(row) ?? '');

/** Sorts by `column` in `direction` 1 or -1. Empty cells come last in both directions. */
export function sortRows<Row>(
  rows: readonly Row[],
  column: Column<Row>,
  direction: number,
  collator: Intl.Collator,
): Row[] {
  const compareValues = (a: CellValue, b: CellValue) => {
    if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
    if (a === b) return 0;
    return (
      direction * (typeof a === 'number' && typeof b === 'number' ? a - b : collator.compare(String(a), String(b)))
    );
  };
  return rows
    .map((row) => ({ row, value: column.read(row) }))
    .sort((a, b) => compareValues(a.value, b.value))
    .map(({ row }) => row);
}
