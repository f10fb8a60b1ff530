const pluralRules = new Intl.PluralRules('en');

/** Both languages group digits by thousands with commas. */
export const formatNumber = (value: number, fractionDigits = 0) =>
  value.toLocaleString('en', { minimumFractionDigits: fractionDigits, maximumFractionDigits: fractionDigits });

/** A count and its English noun, such as "1,200 buildings". */
export const formatEnglishCount = (count: number, singular: string, plural = `${singular}s`) =>
  `${formatNumber(count)} ${pluralRules.select(count) === 'one' ? singular : plural}`;

/** In seconds below 90 s, and otherwise in whole minutes. */
export function formatDuration(seconds: number, language = 'en'): string {
  const duration = seconds < 90 ? { seconds: Math.max(1, Math.ceil(seconds)) } : { minutes: Math.round(seconds / 60) };
  return new Intl.DurationFormat(language).format(duration);
}
