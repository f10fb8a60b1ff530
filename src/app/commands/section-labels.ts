import { t } from '../language/translate.ts';
import type { CommandSection } from './command.ts';

export const SECTION_LABELS: Record<CommandSection, string> = {
  tools: t`Tools`,
  selection: t`With a selection`,
  edit: t`Editing`,
  review: t`Review`,
  grid: t`On a page of thumbnails`,
  view: t`View`,
  dataset: t`Datasets`,
  file: t`Files`,
};
