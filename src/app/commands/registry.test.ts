import { expect, test } from 'vitest';
import { getKeyCombination } from './keyboard.ts';
import { COMMANDS } from './registry.ts';
import { searchCommands } from './search.ts';

const findDuplicates = (values) => values.filter((value, index) => values.indexOf(value) !== index);

test('command ids are unique, and no key is bound twice in one scope', () => {
  expect(findDuplicates(COMMANDS.map(({ id }) => id))).toEqual([]);
  const bindings = COMMANDS.flatMap(({ keys = [], keyScope = 'map' }) => keys.map((key) => `${keyScope} ${key}`));
  expect(findDuplicates(bindings)).toEqual([]);
});

test('the search ignores case and full-width letters, and ranks labels above hints', () => {
  const commands = [
    { id: 'a', label: 'Snap', hint: 'To square corners' },
    { id: 'b', label: 'Square' },
    { id: 'c', label: 'Undo' },
  ];
  expect(searchCommands(commands, 'ＳＱＵ').map(({ id }) => id)).toEqual(['b', 'a']);
});

test.each([
  [{ key: 'z', code: 'KeyZ', metaKey: true }, 'Ctrl+Z'],
  [{ key: 'N', code: 'KeyN', shiftKey: true }, 'Shift+N'],
  [{ key: '?', code: 'Slash', shiftKey: true }, '?'],
  [{ key: 'Process', code: 'KeyA' }, 'A'],
  [{ key: 'ф', code: 'KeyA' }, 'A'],
])('the key event %o is the combination %s', (event, expected) => {
  expect(getKeyCombination(event)).toBe(expected);
});
