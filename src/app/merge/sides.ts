import { getArea, type Polygon } from '../../geometry/polygon.ts';
import { type Conflict, isDeletion } from '../../survey/merge/conflicts.ts';
import { isDeepEqual } from '../../survey/merge/values.ts';
import type { Floor } from '../../survey/shape.ts';
import type { Survey } from '../../survey/survey.ts';
import { formatNumber, t, translateName } from '../language/translate.ts';

/** One choice that the user has in a conflict. */
export interface Side {
  readonly value: unknown;
  readonly text: string;
  readonly origin: string;
  readonly colour: string;
}

/** Distinguishable from each other, and from the red of a conflicting shape, with colour vision deficiency. */
const SIDE_COLOURS = ['#4dabf7', '#ffd43b', '#f783ff', '#69db7c'];

export function formatConflictTitle({ settings }: Survey, key: string): string {
  const fieldId = /^attribute:(.*)$/s.exec(key)?.[1];
  if (fieldId !== undefined) return translateName(settings.fields.find(({ id }) => id === fieldId)?.name ?? fieldId);
  const titles: Record<string, string> = {
    polygon: t`Outline`,
    status: t`Keep or delete`,
    class: t`Class`,
    eaves: t`Eave widths`,
    floors: t`Storey areas`,
    homesteadId: t`Homestead`,
  };
  return titles[key] ?? key;
}

function formatValue(survey: Survey, key: string, value: unknown): string {
  if (value === undefined) return t`(empty)`;
  switch (key) {
    case 'polygon':
      return `${formatNumber(getArea(survey.toGround(value as Polygon)), 1)} m²`;
    case 'status':
      return isDeletion(value) ? t`Delete it` : t`Keep it`;
    case 'class':
      return translateName(survey.settings.classes.find(({ id }) => id === value)?.name ?? String(value));
    case 'homesteadId':
      return String(survey.get('homesteads', value as number)?.number ?? t`(empty)`);
    case 'eaves':
      return `${(value as { width: number }[]).map(({ width }) => width).join(', ')} m`;
    case 'floors':
      return `${(value as Floor[]).map(({ area, halfArea }) => `${area ?? '–'} + ${halfArea}/2`).join(', ')} m²`;
    default:
      return typeof value === 'object' ? JSON.stringify(value) : String(value);
  }
}

/** Each candidate, and the shown value too where the merge derived that to avoid an overlap. */
export function listSides(survey: Survey, { key, candidates, shownValue }: Conflict): Side[] {
  const sides = candidates.map(({ value, source }) => ({ value, origin: source ?? t`This survey` }));
  const isShown = ({ value }: (typeof sides)[number]) =>
    key === 'status' ? isDeletion(value) === isDeletion(shownValue) : isDeepEqual(value, shownValue);
  if (!sides.some(isShown)) sides.push({ value: shownValue, origin: t`Gives way to its neighbour` });
  return sides.map((side, i) => ({
    ...side,
    text: formatValue(survey, key, side.value),
    colour: SIDE_COLOURS[i % SIDE_COLOURS.length],
  }));
}
