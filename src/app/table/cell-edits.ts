import { tsvParseRows } from 'd3-dsv';
import { RooftraceError } from '../../i18n/error.ts';
import { type Column, getCellText } from './column.ts';

export interface CellEdit<Row> {
  readonly row: Row;
  readonly columnIndex: number;
  readonly text: string;
}

/** The table as displayed, with its selected rows and active column. */
export interface GridSelection<Row> {
  readonly rows: readonly Row[];
  readonly columns: readonly Column<Row>[];
  /** In display order, and not empty. The first one holds the active cell. */
  readonly selectedRows: readonly Row[];
  readonly columnIndex: number;
}

export const fillSelection = <Row>({ selectedRows, columnIndex }: GridSelection<Row>, text: string): CellEdit<Row>[] =>
  selectedRows.map((row) => ({ row, columnIndex, text }));

/** Copies the active cell to the other selected rows. With one row selected, copies the cell above, as spreadsheets do. */
export function fillDown<Row>(grid: GridSelection<Row>): CellEdit<Row>[] {
  const { rows, columns, selectedRows, columnIndex } = grid;
  const source = selectedRows.length > 1 ? selectedRows[0] : rows[rows.indexOf(selectedRows[0]) - 1];
  return source ? fillSelection(grid, getCellText(columns[columnIndex], source)) : [];
}

/**
 * Lays a spreadsheet's tab-separated text over the table from the active cell, skipping read-only columns. A single
 * value fills all selected rows.
 */
export function pasteCells<Row>(grid: GridSelection<Row>, text: string): CellEdit<Row>[] {
  const { rows, columns, selectedRows, columnIndex } = grid;
  const lines = tsvParseRows(text);
  const columnCount = lines.reduce((count, cells) => Math.max(count, cells.length), 0);
  if (lines.length === 1 && columnCount === 1) return fillSelection(grid, lines[0][0]);
  const firstRowIndex = rows.indexOf(selectedRows[0]);
  if (firstRowIndex + lines.length > rows.length || columnIndex + columnCount > columns.length)
    throw new RooftraceError('table.pasteTooLarge', { rowCount: lines.length, columnCount });
  return lines
    .flatMap((cells, i) =>
      cells.map((cell, j) => ({ row: rows[firstRowIndex + i], columnIndex: columnIndex + j, text: cell })),
    )
    .filter((edit) => columns[edit.columnIndex].isEditable);
}
