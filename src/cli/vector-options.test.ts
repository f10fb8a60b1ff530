import { expect, test } from 'vitest';
import { getInputEncoding, omitDefaultEncoding } from './vector-options.ts';

test('an encoding for one file overrides the default, which a main file can omit', () => {
  const flags = { inputEncoding: ['data/a.shp=big5', 'gbk'] };
  const listEncodings = (someFlags) => ['./data/a.shp', 'b.csv'].map((path) => getInputEncoding(someFlags, path));
  expect(listEncodings(flags)).toEqual(['big5', 'gbk']);
  expect(listEncodings(omitDefaultEncoding(flags))).toEqual(['big5', undefined]);
});
