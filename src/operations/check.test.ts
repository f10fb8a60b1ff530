import { expect, test } from 'vitest';
import { formatMessage } from '../i18n/catalog.ts';
import { checkSource } from './check.ts';
import { createBuilding, createFeature, createHomestead, createSource, ORIGIN } from './deliverables.fixture.ts';

async function listMessages(...features) {
  const { issues } = await checkSource({ source: createSource(...features) });
  return issues.map(({ message }) => formatMessage(message));
}

test('shared walls, shared boundaries, a lane and equal names are no issues', async () => {
  const messages = await listMessages(
    createHomestead(0, 0, 20, 15, { owner: 'A', ZDDM: '1', PZMJ: 300 }),
    createHomestead(20, 3, 20, 15, { owner: 'A', ZDDM: '2' }),
    createHomestead(41, 0, 20, 15, { owner: 'B', ZDDM: '3' }),
    createBuilding(10, 5, 10, 8),
    createBuilding(20, 5, 10, 8),
    createFeature([
      [0, 0],
      [8, 0],
      [8, 4],
      [4, 4],
      [4, 8],
      [0, 8],
    ]),
    createBuilding(4, 4, 4, 4),
  );
  expect(messages).toEqual([]);
});

test('each geometric issue is found once, with its area', async () => {
  const messages = await listMessages(
    createHomestead(0, 0, 20, 15),
    createHomestead(19, 0, 20, 15),
    createHomestead(39.2, 0, 20, 15),
    createBuilding(2, 10, 10, 7),
    createBuilding(42, 2, 6, 6),
    createBuilding(47, 2, 6, 6),
    createBuilding(25, 2, 8, 0.3),
    createBuilding(80, 0, 6, 6, { status: 'suggested' }),
  );
  expect(messages).toEqual([
    'Homesteads 1 and 2 overlap by 15.00 m².',
    'Buildings 5 and 6 overlap by 6.00 m².',
    'Homesteads 2 and 3 have a gap of 3.00 m² between them.',
    'Building 7 is a sliver.',
    'The boundary of homestead 1 crosses building 4, leaving 20.00 m² outside.',
    'Building 8 is in no homestead.',
    'Building 8 is an unchecked suggestion.',
  ]);
});

test('a wedge between two homesteads is a gap', async () => {
  const wedge = createFeature(
    [
      [20, 0],
      [40, 0],
      [40, 15],
      [20.2, 15],
    ],
    { class: 'homestead' },
  );
  expect(await listMessages(createHomestead(0, 0, 20, 15), wedge)).toEqual([
    expect.stringMatching(/gap of 1\.[45]\d m²/),
  ]);
});

test('missing, duplicate and excessive values are found', async () => {
  const messages = await listMessages(
    createHomestead(0, 0, 20, 15, { id: 1, QLRMC: '张三', ZDDM: 'JC1', PZMJ: 299 }),
    createHomestead(30, 0, 20, 15, { id: 2, QLRMC: ' ', ZDDM: 'jc1', PZMJ: '三分' }),
  );
  expect(messages).toEqual([
    'Homestead 2 is missing its QLRMC.',
    'Homesteads 1, 2 have a duplicate ZDDM.',
    'Homestead 1 has 300.00 m², over its permitted 299.00 m².',
    'Homestead 2 has the permitted area “三分”, which is not a number of square metres.',
  ]);
});

test('an overlap is located in the source CRS', async () => {
  const { issues } = await checkSource({
    source: createSource(createBuilding(0, 0, 6, 6), createBuilding(5, 0, 6, 6)),
  });
  const eastings = issues[0].location[0].map(([x]) => x - ORIGIN[0]);
  expect(eastings.sort()).toEqual([5, 5, 6, 6]);
});
