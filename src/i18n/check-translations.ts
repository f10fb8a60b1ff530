import { globSync, readFileSync } from 'node:fs';
import { english } from './en/index.ts';
import { chinese } from './zh-CN/index.ts';

/** The text of the template literal whose content starts at `start`, with `{}` for each value at any nesting depth. */
function readTemplate(source: string, start: number): string {
  let text = '';
  let depth = 0;
  for (let index = start; depth > 0 || source[index] !== '`'; index++) {
    if (depth > 0) {
      depth += { '{': 1, '}': -1 }[source[index]] ?? 0;
    } else if (source.startsWith('${', index)) {
      text += '{}';
      depth = 1;
      index++;
    } else {
      text += source[index];
    }
  }
  return text;
}

/** The texts that `source` tags with `t`. */
export const listTaggedTexts = (source: string) =>
  [...source.matchAll(/(?<![\w`.'’])t`/g)].map(({ index }) => readTemplate(source, index + 2));

const readFiles = (pattern: string) =>
  globSync(pattern, { exclude: ['**/*.test.ts'] }).map((path) => readFileSync(path, 'utf8'));

/** Compares the Chinese catalogue and interface texts with the English ones, from the repository root. */
export function checkTranslations() {
  const tagged = new Set(readFiles('src/app/**/*.{ts,tsx}').flatMap(listTaggedTexts));
  const entries = readFiles('src/i18n/zh-CN/interface/*.json').flatMap((json) =>
    Object.entries<string>(JSON.parse(json)),
  );
  const translated = new Set(entries.map(([text]) => text));
  return {
    entries,
    missing: [...Object.keys(english).filter((code) => !(code in chinese)), ...tagged.difference(translated)],
    unused: [...translated.difference(tagged)],
  };
}
