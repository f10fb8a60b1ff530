import { expect, test } from 'vitest';
import { createRectangle } from '../../geometry/polygon.ts';
import { compareWithEarlier } from './changes.ts';
import { compareWithParcels } from './parcels.ts';
import { parsePermittedArea } from './permitted-area.ts';

const createBox = (id, x, y, width, height, attributes) => ({
  polygon: [createRectangle(x, y, width, height)],
  attributes: { id, ...attributes },
});

test('buildings on no parcel, across a boundary or over the permitted area are findings, and an eave is not', () => {
  const parcels = [
    createBox('A', 0, 0, 20, 20, { permit: '100' }),
    createBox('B', 20, 0, 20, 20, { permit: 500 }),
    createBox('C', 40, 0, 20, 20),
  ];
  const buildings = [
    createBox(1, -0.4, 0, 10.4, 8),
    createBox(2, 16, 10, 10, 8),
    createBox(3, 0, 40, 5, 5),
    createBox(4, 45, 5, 5, 5),
  ];
  const { findings, all } = compareWithParcels(buildings, parcels, {
    tolerance: 0.8,
    idField: 'id',
    permitField: 'permit',
  });
  expect(findings.map(({ attributes }) => attributes)).toEqual([
    { finding: 'Suspected: across a parcel boundary', building: 2, parcel: 'B; A', excess_m2: 32 },
    { finding: 'Suspected: on no parcel', building: 3, excess_m2: 25 },
    { finding: 'Suspected: over the permitted area', parcel: 'A', excess_m2: 12 },
  ]);
  expect(all.map(({ attributes }) => attributes.roof_m2)).toEqual([112, 48, 25]);
});

test('a parcel in two parts has one permitted area, which must be a number', () => {
  const parts = (permit) => [0, 30].map((x) => ({ ...createBox('A', x, 0, 20, 20, { permit }), group: 0 }));
  const compared = (permit) =>
    compareWithParcels([createBox(1, 1, 1, 10, 8), createBox(2, 31, 1, 10, 8)], parts(permit), {
      tolerance: 0.8,
      permitField: 'permit',
    });
  expect(compared(100).findings).toMatchObject([{ attributes: { excess_m2: 60 } }]);
  expect(() => compared('one mu')).toThrow(expect.objectContaining({ code: 'findings.invalidPermit' }));
});

test('changes are classified between two surveys that are offset by 1.5 m', () => {
  const unchanged = [0, 20, 40].map((x, i) => [i + 1, x, 0, 10, 8]);
  const earlier = [
    ...unchanged,
    [4, 60, 0, 10, 8],
    [5, 80, 0, 10, 8],
    [6, 0, 20, 10, 8],
    [7, 200, 0, 10, 8],
    [10, 40, 20, 20, 8],
  ];
  const current = [
    ...unchanged,
    [4, 60, 0, 10, 12],
    [5, 80, 0, 6, 8],
    [8, 20, 20, 5, 5],
    [9, 0, 200, 5, 5],
    [10, 40, 20, 10, 8],
    [11, 50, 20, 10, 8],
  ];
  const coverage = [[createRectangle(-10, -10, 150, 150)]];
  const { all, findings, shift } = compareWithEarlier(
    current.map(([id, x, y, ...size]) => createBox(id, x + 1.2, y - 0.9, ...size)),
    earlier.map((values) => createBox(...values)),
    { tolerance: 0.8, covered: coverage, coveredEarlier: coverage },
  );
  expect(shift).toEqual([expect.closeTo(1.2, 6), expect.closeTo(-0.9, 6)]);
  expect(all.map(({ attributes }) => `${attributes.id} ${attributes.change} ${attributes.change_m2}`)).toEqual([
    '1 unchanged 0',
    '2 unchanged 0',
    '3 unchanged 0',
    '4 extended 40',
    '5 reduced -32',
    '8 new 25',
    '9 not-covered 0',
    '10 unchanged 0',
    '11 unchanged 0',
    '6 demolished -80',
    '7 not-covered 0',
  ]);
  expect(findings).toHaveLength(4);
});

test('parsePermittedArea reads numbers with units, and the ways of writing that there is no permit', () => {
  const parseAll = (values) => values.map(parsePermittedArea);
  expect(parseAll([120, ' 120.5 ', '１２０㎡', '1,200 m²', '90平方米'])).toEqual([120, 120.5, 120, 1200, 90]);
  expect(parseAll([undefined, ' ', '无', '/', 'N/A'])).toEqual(Array(5).fill(undefined));
  expect(parseAll(['0.3亩', '12,5', -1, '批〔2019〕1号'])).toEqual(Array(4).fill(NaN));
});

const listChanges = (current, earlier) =>
  compareWithEarlier(current, earlier, { tolerance: 0.8 }).findings.map(({ kind, attributes }) => [
    attributes.building,
    kind,
    attributes.change_m2,
  ]);

test('a house rebuilt 5 m away is a change, although its area is the same', () => {
  expect(listChanges([createBox(1, 5, 0, 12, 8)], [createBox(1, 0, 0, 12, 8)])).toEqual([[1, 'rebuilt', 0]]);
});

test('a demolished wing between two buildings counts once', () => {
  const current = [createBox(1, 0, 0, 10, 8), createBox(2, 15, 0, 10, 8)];
  expect(listChanges(current, [createBox(1, 0, 0, 25, 8)])).toEqual([[1, 'reduced', -40]]);
});
