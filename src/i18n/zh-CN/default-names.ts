import { common } from './common.ts';
import { survey } from './survey.ts';

const messages = { ...common, ...survey };

/** The Chinese for a class or field name of the defaults or the template. A name that the user chose is returned unchanged. */
export function translateDefaultName(name: string): string {
  const code = `name.${name}`;
  return Object.hasOwn(messages, code) ? messages[code as 'name.owner']() : name;
}
