import { useVirtualizer } from '@tanstack/react-virtual';
import { ArrowDown, ArrowUp } from 'lucide-react';
import { type MouseEvent, useEffect, useMemo, useRef, useState } from 'react';
import { language } from '../language/translate.ts';
import { CellEditor } from './CellEditor.tsx';
import type { CellEdit } from './cell-edits.ts';
import { type Column, sortRows } from './column.ts';
import { useCellCursor } from './use-cell-cursor.ts';

export type { Column };

interface TableProps<Row> {
  readonly label: string;
  readonly rows: readonly Row[];
  readonly columns: readonly Column<Row>[];
  isSelected(row: Row): boolean;
  /** Changes whenever `isSelected` does. The first selected row then scrolls into view. */
  readonly selection: unknown;
  onPick?(row: Row): void;
  /** Replaces `onPick` in a table that can select several rows. */
  onSelect?(rows: readonly Row[]): void;
  onEdit?(edits: readonly CellEdit<Row>[]): void;
}

const ROW_HEIGHT = 26;
const collator = new Intl.Collator(language, { numeric: true });

/** A virtualised table: only the visible rows are in the DOM. */
export function SortableTable<Row>(props: TableProps<Row>) {
  const { label, columns, isSelected, selection, onPick, onEdit } = props;
  const { onSelect = (selected) => selected.length > 0 && onPick?.(selected[selected.length - 1]) } = props;
  const [order, setOrder] = useState<{ columnIndex: number; direction: number }>();
  const sortColumn = order && columns[order.columnIndex];
  const rows = useMemo(
    () => (sortColumn && order ? sortRows(props.rows, sortColumn, order.direction, collator) : props.rows),
    [props.rows, sortColumn, order],
  );
  const selectedRows = useMemo(() => rows.filter(isSelected), [rows, selection]);
  const cursor = useCellCursor({ rows, columns, selectedRows, onSelect, onEdit });
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    scrollPaddingEnd: ROW_HEIGHT,
    overscan: 4,
  });
  useEffect(() => {
    if (selectedRows.length === 1 || !scroller.current?.contains(document.activeElement)) {
      const index = rows.indexOf(selectedRows[0]);
      if (index >= 0) virtualizer.scrollToIndex(index);
    }
  }, [selection]);

  useEffect(() => {
    if (scroller.current?.contains(document.activeElement))
      scroller.current.querySelector('td[data-active]')?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [cursor.columnIndex]);

  const clickCell = ({ shiftKey, ctrlKey, metaKey }: MouseEvent, rowIndex: number, columnIndex: number) => {
    cursor.setColumnIndex(columnIndex);
    if (ctrlKey || metaKey) onSelect([...new Set(selectedRows).symmetricDifference(new Set([rows[rowIndex]]))]);
    else cursor.selectRow(rowIndex, shiftKey);
  };
  const renderCell = (rowIndex: number, column: Column<Row>, columnIndex: number) => {
    const value = column.read(rows[rowIndex]);
    const isActive = onEdit && rows[rowIndex] === selectedRows[0] && columnIndex === cursor.columnIndex;
    return (
      // biome-ignore lint/a11y/useKeyWithClickEvents: The scrolling section handles the keys.
      <td
        key={columnIndex}
        className={column.format && 'numeric'}
        data-active={isActive || undefined}
        data-invalid={(value !== undefined && column.isInvalid?.(value)) || undefined}
        onClick={(event) => clickCell(event, rowIndex, columnIndex)}
        onDoubleClick={() => cursor.editText()}
      >
        {column.format && typeof value === 'number' ? column.format(value) : String(value ?? '')}
      </td>
    );
  };

  const items = virtualizer.getVirtualItems();
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: It scrolls, and the arrow keys move through its cells.
    <section ref={scroller} className="table-rows" aria-label={label} tabIndex={0} {...cursor.handlers}>
      <table aria-rowcount={rows.length + 1}>
        <thead>
          <tr>
            {[...columns.entries()].map(([columnIndex, column]) => {
              const direction = order?.columnIndex === columnIndex ? order.direction : 0;
              return (
                <th
                  key={columnIndex}
                  className={column.format && 'numeric'}
                  aria-sort={direction === 0 ? undefined : direction > 0 ? 'ascending' : 'descending'}
                >
                  <button
                    type="button"
                    onClick={() => setOrder({ columnIndex, direction: direction > 0 ? -1 : 1 })}
                    onKeyDown={(event) => ['Enter', ' '].includes(event.key) && event.stopPropagation()}
                  >
                    {column.title}{' '}
                    {direction !== 0 && (direction > 0 ? <ArrowUp size={12} /> : <ArrowDown size={12} />)}
                  </button>
                </th>
              );
            })}
          </tr>
        </thead>
        <tbody>
          <tr style={{ height: items[0]?.start ?? 0 }} />
          {items.map(({ index }) => (
            <tr key={index} aria-rowindex={index + 2} aria-current={isSelected(rows[index])}>
              {columns.map((column, columnIndex) => renderCell(index, column, columnIndex))}
            </tr>
          ))}
          <tr style={{ height: virtualizer.getTotalSize() - (items.at(-1)?.end ?? 0) }} />
        </tbody>
      </table>
      {onEdit && <CellEditor column={columns[cursor.columnIndex]} cursor={cursor} container={scroller} />}
    </section>
  );
}
