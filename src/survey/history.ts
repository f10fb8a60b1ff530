import { type Edit, isEmptyEdit } from './edit.ts';
import { stampEdit } from './stamp.ts';
import type { Survey } from './survey.ts';

interface Step {
  /** Applied in reverse order. */
  readonly edits: Edit[];
  readonly group?: object;
}

/** Undo and redo stacks of a survey. Undo restores shapes verbatim, versions included. */
export class History {
  readonly #survey: Survey;
  readonly #undoStack: Step[] = [];
  readonly #redoStack: Step[] = [];
  readonly #onChange?: () => void;

  constructor(survey: Survey, onChange?: () => void) {
    this.#survey = survey;
    this.#onChange = onChange;
  }

  get canUndo(): boolean {
    return this.#undoStack.length > 0;
  }

  get canRedo(): boolean {
    return this.#redoStack.length > 0;
  }

  /** Stamps and applies an edit. Consecutive edits with the same `group` form one undo step. */
  commit(edit: Edit, group?: object): void {
    if (isEmptyEdit(edit)) return;
    const inverse = this.#survey.apply(stampEdit(this.#survey, edit));
    const last = this.#undoStack.at(-1);
    if (group && last?.group === group) last.edits.push(inverse);
    else this.#undoStack.push({ edits: [inverse], group });
    this.#redoStack.length = 0;
    this.#onChange?.();
  }

  /** Returns the edits that it applied. */
  undo(): readonly Edit[] {
    return this.#replayStep(this.#undoStack, this.#redoStack);
  }

  /** Returns the edits that it applied. */
  redo(): readonly Edit[] {
    return this.#replayStep(this.#redoStack, this.#undoStack);
  }

  #replayStep(source: Step[], destination: Step[]): readonly Edit[] {
    const edits = source.pop()?.edits.toReversed();
    if (!edits) return [];
    destination.push({ edits: edits.map((edit) => this.#survey.apply(edit)) });
    this.#onChange?.();
    return edits;
  }
}
