import { MessageChannel } from 'node:worker_threads';
import { expose, wrap } from 'comlink';
import { expect, test } from 'vitest';
import '../platform/worker-errors.ts';
import { createMessage, formatMessage, formatName, loadCatalog } from './catalog.ts';
import { checkTranslations, listTaggedTexts } from './check-translations.ts';
import { hasErrorCode, RooftraceError, wrapErrors } from './error.ts';

const chinese = await loadCatalog('zh-CN');
const { entries, missing, unused } = checkTranslations();

test('every text has exactly one Chinese translation, and every translation is used', () => {
  const repeated = [...Map.groupBy(entries, ([text]) => text)].filter(([, group]) => group.length > 1);
  expect({ missing, unused, repeated }).toEqual({ missing: [], unused: [], repeated: [] });
});

test('a translation uses each of its values once', () => {
  for (const [text, translation] of entries) {
    const expected = (text.match(/\{\}/g) ?? []).map((_, index) => `{${index}}`);
    expect((translation.match(/\{\d\}/g) ?? []).sort(), text).toEqual(expected);
  }
});

test('listTaggedTexts finds nested tags', () => {
  // biome-ignore lint/suspicious/noTemplateCurlyInString: This string is source code.
  expect(listTaggedTexts('t`Found ${ok ? t`one` : f({ a })}.` + start`no`')).toEqual(['Found {}.', 'one']);
});

test('a nested message is formatted in the language of the outer one', () => {
  const message = createMessage('error.unexpected', { detail: createMessage('count.buildings', { count: 1200 }) });
  expect(formatMessage(message)).toBe('1,200 buildings');
  expect(formatMessage(message, chinese)).toBe('发生意外错误：1,200 栋建筑');
});

test('formatName translates default names only', () => {
  const names = ['building', '建筑', 'accepted', 'constructor'].map((name) => formatName(name, chinese));
  expect(names).toEqual(['建筑', '建筑', 'accepted', 'constructor']);
});

test('wrapErrors keeps a library error as the cause, and passes a RooftraceError through', async () => {
  const cause = new SyntaxError('line 3');
  const wrapped = wrapErrors('error.unexpected', {}, () => Promise.reject(cause));
  await expect(wrapped).rejects.toMatchObject({ code: 'error.unexpected', parameters: { detail: 'line 3' }, cause });
  const coded = new RooftraceError('count.points', { count: 1 });
  await expect(wrapErrors('error.unexpected', {}, () => Promise.reject(coded))).rejects.toBe(coded);
});

test('an error keeps its code and parameters across a worker boundary', async () => {
  const { port1, port2 } = new MessageChannel();
  expose(() => Promise.reject(new RooftraceError('count.points', { count: 2 })), port1);
  const error = await wrap(port2)().catch((thrown) => thrown);
  port1.close();
  expect(hasErrorCode(error, 'count.points')).toBe(true);
  expect(error).toMatchObject({ message: '2 points', parameters: { count: 2 } });
});
