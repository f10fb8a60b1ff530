import * as catalogs from '../../i18n/catalog.ts';
import { formatDuration as formatDurationIn } from '../../i18n/numbers.ts';
import { readPreference, writePreference } from '../preferences.ts';

export { formatNumber } from '../../i18n/numbers.ts';

const STORAGE_KEY = 'language';

export const language: catalogs.Language = (readPreference(STORAGE_KEY) ?? navigator.language).startsWith('zh')
  ? 'zh-CN'
  : 'en';

const [catalog, texts] = await Promise.all([
  catalogs.loadCatalog(language),
  language === 'en' ? undefined : import('../../i18n/zh-CN/interface.ts').then((module) => module.interfaceTexts),
]);

/** Tags an interface text, and returns it in the user's language. */
export function t(parts: TemplateStringsArray, ...values: unknown[]): string {
  const translation = texts?.get(parts.join('{}'));
  return (
    translation?.replace(/\{(\d)\}/g, (_, index) => String(values[index])) ?? String.raw({ raw: parts }, ...values)
  );
}

export const translateMessage = (message: catalogs.Message) => catalogs.formatMessage(message, catalog);

export const translateName = (name: string) => catalogs.formatName(name, catalog);

export function switchLanguage(): void {
  writePreference(STORAGE_KEY, language === 'en' ? 'zh-CN' : 'en');
  location.reload();
}

type CountedNoun<Code = catalogs.MessageCode> = Code extends `count.${infer Noun}` ? Noun : never;

export const formatCount = (count: number, noun: CountedNoun) =>
  translateMessage({ code: `count.${noun}`, parameters: { count } });

export const formatDuration = (seconds: number) => formatDurationIn(seconds, language);

export const formatTimeLeft = (seconds: number) => t`${formatDuration(seconds)} left`;
