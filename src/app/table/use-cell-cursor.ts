import { tsvFormatRows } from 'd3-dsv';
import { type ClipboardEvent, type KeyboardEvent, useRef, useState } from 'react';
import { clamp } from '../../geometry/numbers.ts';
import { getKeyCombination } from '../commands/keyboard.ts';
import { showError } from '../notices/notify.ts';
import { type CellEdit, fillDown, fillSelection, type GridSelection, pasteCells } from './cell-edits.ts';
import { getCellText } from './column.ts';

interface CellCursorOptions<Row> extends Omit<GridSelection<Row>, 'columnIndex'> {
  onSelect(rows: readonly Row[]): void;
  /** Throws if a text is invalid. */
  onEdit?(edits: readonly CellEdit<Row>[]): void;
}

/** Spreadsheet-style keyboard and clipboard handling. The active cell is in the first selected row. */
export function useCellCursor<Row>({ rows, columns, selectedRows, onSelect, onEdit }: CellCursorOptions<Row>) {
  const [storedColumnIndex, setColumnIndex] = useState(0);
  /** The text of the cell being edited. It keeps its row even if the selection changes before it is committed. */
  const [draft, setDraft] = useState<CellEdit<Row>>();
  const rangeEnds = useRef({ anchor: 0, focus: 0 });
  const columnIndex = Math.min(storedColumnIndex, columns.length - 1);
  const grid = { rows, columns, selectedRows, columnIndex };
  const isEditable = selectedRows.length > 0 && Boolean(columns[columnIndex].isEditable);

  const applyEdits = (createEdits: () => readonly CellEdit<Row>[]): boolean => {
    try {
      onEdit?.(createEdits());
      return true;
    } catch (error) {
      showError(error);
      return false;
    }
  };
  const selectRow = (index: number, extendsRange = false) => {
    const focus = clamp(index, 0, rows.length - 1);
    const isAnchorSelected = selectedRows.includes(rows[rangeEnds.current.anchor]);
    const rangeStart = isAnchorSelected ? rangeEnds.current.anchor : rows.indexOf(selectedRows[0]);
    const anchor = extendsRange && rangeStart >= 0 ? rangeStart : focus;
    rangeEnds.current = { anchor, focus };
    onSelect(rows.slice(Math.min(anchor, focus), Math.max(anchor, focus) + 1));
  };
  const moveColumn = (step: number) => setColumnIndex(clamp(columnIndex + step, 0, columns.length - 1));
  /** Starts or continues editing the active cell. Without `text`, editing starts from the cell's value. */
  const editText = (text?: string) => {
    const cell = draft ?? { row: selectedRows[0], columnIndex };
    if (isEditable) setDraft({ ...cell, text: text ?? getCellText(columns[columnIndex], cell.row) });
  };

  const handleKeyDown = (event: KeyboardEvent) => {
    const key = getKeyCombination(event.nativeEvent);
    const rowStep = { ArrowDown: 1, ArrowUp: -1 }[key];
    const columnStep = { ArrowRight: 1, ArrowLeft: -1 }[key];
    if (key === 'Ctrl+C' || key === 'Ctrl+V') return event.stopPropagation();
    if (rowStep) {
      const from = event.shiftKey && selectedRows.length > 1 ? rangeEnds.current.focus : rows.indexOf(selectedRows[0]);
      selectRow(from + rowStep, event.shiftKey);
    } else if (columnStep) moveColumn(columnStep);
    else if (key === 'Ctrl+A') onSelect(rows);
    else if (!isEditable) return;
    else if (key === 'Enter' || key === 'F2') editText();
    else if (key === 'Ctrl+D') applyEdits(() => fillDown(grid));
    else if (key === 'Delete' || key === 'Backspace') applyEdits(() => fillSelection(grid, ''));
    else return;
    event.preventDefault();
  };

  return {
    columnIndex,
    draft,
    selectRow,
    setColumnIndex,
    isEditable,
    editText,
    cancelEditing: () => setDraft(undefined),
    /** Commits the draft and moves the cursor. Returns false, and keeps editing, if the text is invalid. */
    finishEditing(rowStep = 0, columnStep = 0): boolean {
      if (!draft) return true;
      const isChanged = draft.text !== getCellText(columns[draft.columnIndex], draft.row);
      if (isChanged && !applyEdits(() => [draft])) return false;
      setDraft(undefined);
      if (rowStep !== 0) selectRow(rows.indexOf(selectedRows[0]) + rowStep);
      if (columnStep !== 0) moveColumn(columnStep);
      return true;
    },
    handlers: {
      onKeyDown: handleKeyDown,
      onCopy(event: ClipboardEvent) {
        if (draft || selectedRows.length === 0) return;
        event.preventDefault();
        event.clipboardData.setData(
          'text/plain',
          tsvFormatRows(selectedRows.map((row) => [getCellText(columns[columnIndex], row)])),
        );
      },
      onPaste(event: ClipboardEvent) {
        if (draft || !isEditable) return;
        event.preventDefault();
        applyEdits(() => pasteCells(grid, event.clipboardData.getData('text/plain')));
      },
    },
  };
}

export type CellCursor<Row> = ReturnType<typeof useCellCursor<Row>>;
