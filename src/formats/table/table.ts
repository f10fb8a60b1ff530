export type Cell = string | number | undefined;

/** Zero-based and inclusive. */
export interface CellRange {
  readonly firstRow: number;
  readonly lastRow: number;
  readonly firstColumn: number;
}

/** A table as stored: title and header rows are rows like any other. */
export interface Table {
  readonly rows: readonly (readonly Cell[])[];
  /** A merged range has its value in its first cell only. */
  readonly mergedRanges?: readonly CellRange[];
  /** In a workbook, the sheet that was read, and the other sheets with values. */
  readonly sheetName?: string;
  readonly otherSheetNames?: readonly string[];
}
