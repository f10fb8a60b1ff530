import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readStudy } from './study-file.ts';

test.each(readdirSync('studies'))('studies/%s has rows that train accepts, and no duplicates', async (name) => {
  const recipes = (await readStudy(`studies/${name}`)).map(({ args }) => args.join(' '));
  expect(recipes.length).toBeGreaterThan(1);
  expect(recipes).toEqual([...new Set(recipes)]);
});
