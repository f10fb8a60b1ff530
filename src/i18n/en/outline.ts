import { formatEnglishCount } from '../numbers.ts';

type SkippedPoints = { count: number; names: string };

export const outline = {
  'outline.noRoof': ({ count, names }: SkippedPoints) =>
    `No roof was found at ${formatEnglishCount(count, 'point')}: ${names}.`,
  'outline.sameRoof': ({ count, names }: SkippedPoints) =>
    `Skipped ${formatEnglishCount(count, 'point')} on a roof that another point outlines: ${names}.`,
};
