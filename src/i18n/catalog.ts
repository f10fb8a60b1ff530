import { english } from './en/index.ts';

export const LANGUAGES = ['en', 'zh-CN'] as const;
export type Language = (typeof LANGUAGES)[number];

/** One language's wording of every message code. */
export type Catalog = typeof english;
export type MessageCode = keyof Catalog;

/** A text parameter may be a nested message, which is formatted in the same language. */
type WithNestedMessages<P> = { readonly [K in keyof P]: string extends P[K] ? P[K] | Message : P[K] };

export type MessageParameters<C extends MessageCode> = WithNestedMessages<Parameters<Catalog[C]>[0]>;

/** The arguments that follow a code: its parameters, which a code without any may omit, and then `Rest`. */
export type MessageArguments<C extends MessageCode, Rest extends unknown[] = []> =
  Parameters<Catalog[C]> extends [] ? [parameters?: undefined, ...Rest] : [parameters: MessageParameters<C>, ...Rest];

/** Text for the user as plain data, so that it can be stored, sent between threads and shown in any language. */
export interface Message {
  readonly code: MessageCode;
  readonly parameters?: object;
}

export function createMessage<C extends MessageCode>(code: C, ...[parameters]: MessageArguments<C>): Message {
  return parameters ? { code, parameters } : { code };
}

export const isMessageCode = (code: unknown): code is MessageCode =>
  typeof code === 'string' && Object.hasOwn(english, code);

const isMessage = (value: unknown): value is Message => isMessageCode((value as Message | undefined)?.code);

export function formatMessage({ code, parameters = {} }: Message, catalog: Catalog = english): string {
  const entries = Object.entries(parameters).map(([name, value]) => [
    name,
    isMessage(value) ? formatMessage(value, catalog) : value,
  ]);
  return (catalog[code] as (parameters: object) => string)(Object.fromEntries(entries));
}

/** Translates the name of a default class or field. A name that the user chose is returned unchanged. */
export function formatName(name: string, catalog: Catalog): string {
  const code = `name.${name}`;
  return isMessageCode(code) ? formatMessage({ code }, catalog) : name;
}

export async function loadCatalog(language: Language): Promise<Catalog> {
  return language === 'en' ? english : (await import('./zh-CN/index.ts')).chinese;
}
