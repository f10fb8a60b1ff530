import { LAYER_NAMES, type Shape } from '../../survey/shape.ts';
import type { Survey } from '../../survey/survey.ts';
import type { Command } from './command.ts';

const MAX_SHAPE_RESULTS = 8;

/** Folds case and full-width characters, which a Chinese input method produces. */
const normalize = (text: string) => text.normalize('NFKC').toLowerCase().trim();

/** The commands whose label, hint or id contain every word of `query`. Matches in the label come first. */
export function searchCommands(commands: readonly Command[], query: string): Command[] {
  const words = normalize(query).split(/\s+/);
  const containsWords = (text: string) => words.every((word) => normalize(text).includes(word));
  const getRank = ({ label }: Command) =>
    (normalize(label).startsWith(words[0]) ? 0 : 1) + (containsWords(label) ? 0 : 2);
  return commands
    .filter(({ label, hint = '', id, isKeyOnly }) => !isKeyOnly && containsWords(`${label} ${hint} ${id}`))
    .sort((a, b) => getRank(a) - getRank(b));
}

/** The shapes whose number equals `query`, then those with a field value that contains it. */
export function searchShapes(survey: Survey, query: string): Shape[] {
  const text = normalize(query);
  if (text === '') return [];
  const shapes = LAYER_NAMES.flatMap((layer) => survey.listShown(layer));
  const numberMatches = shapes.filter(({ number }) => String(number) === text);
  const valueMatches = shapes
    .values()
    .filter(({ attributes }) => Object.values(attributes).some((value) => normalize(String(value)).includes(text)))
    .take(MAX_SHAPE_RESULTS);
  return [...new Set([...numberMatches, ...valueMatches])];
}
