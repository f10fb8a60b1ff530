import { type KeyboardEvent, type RefObject, useId, useLayoutEffect, useRef } from 'react';
import { SURVEY_HISTORY_PROPS } from '../commands/keyboard.ts';
import { t } from '../language/translate.ts';
import type { Column } from './column.ts';
import type { CellCursor } from './use-cell-cursor.ts';

interface CellEditorProps<Row> {
  readonly column: Column<Row>;
  readonly cursor: CellCursor<Row>;
  readonly container: RefObject<HTMLElement | null>;
}

/**
 * The input over the active cell. It is transparent until the user types, but already has the focus, because an input
 * method only composes text in a focused input. Enter and Tab commit and move on, Escape cancels, and blur commits.
 */
export function CellEditor<Row>({ column, cursor, container }: CellEditorProps<Row>) {
  const choicesId = useId();
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    const cell = container.current?.querySelector<HTMLElement>('td[data-active]');
    if (!input.current) return;
    if (cell) {
      const { offsetLeft, offsetTop, offsetWidth } = cell;
      Object.assign(input.current.style, { left: `${offsetLeft}px`, top: `${offsetTop}px`, width: `${offsetWidth}px` });
    }
    if (document.activeElement === container.current || document.activeElement === input.current)
      (cursor.isEditable ? input : container).current?.focus({ preventScroll: true });
  });

  const handleKeyDown = (event: KeyboardEvent) => {
    if (!cursor.draft) return;
    event.stopPropagation();
    if (event.nativeEvent.isComposing || !['Enter', 'Tab', 'Escape'].includes(event.key)) return;
    event.preventDefault();
    const step = event.shiftKey ? -1 : 1;
    if (event.key === 'Escape') cursor.cancelEditing();
    else cursor.finishEditing(event.key === 'Enter' ? step : 0, event.key === 'Tab' ? step : 0);
  };
  return (
    <>
      <input
        ref={input}
        className="cell-editor"
        tabIndex={-1}
        autoComplete="off"
        aria-label={t`Cell in ${column.title}`}
        {...(cursor.draft ? { 'data-editing': true, list: column.choices && choicesId } : SURVEY_HISTORY_PROPS)}
        value={cursor.draft?.text ?? ''}
        onChange={({ currentTarget }) => cursor.editText(currentTarget.value)}
        onKeyDown={handleKeyDown}
        onBlur={() => cursor.finishEditing() || cursor.cancelEditing()}
      />
      <datalist id={choicesId}>
        {column.choices?.map((choice) => (
          <option key={choice} value={choice} />
        ))}
      </datalist>
    </>
  );
}
