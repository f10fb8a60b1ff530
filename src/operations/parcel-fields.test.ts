import { expect, test } from 'vitest';
import { guessParcelFields } from './parcel-fields.ts';

const createParcels = (columns) =>
  [0, 1, 2].map((row) => ({
    polygon: [],
    attributes: Object.fromEntries(Object.entries(columns).map(([name, values]) => [name, values[row]])),
  }));
const AREAS = [71, '无', 120];
const CODES = ['JC01', 'JC02', 'JC03'];
const SERIALS = [1, 2, 3];

test.each([
  [{ 宗地代码: CODES, 批准文号: ['批1号', '批2号', '批3号'], 批准面积: AREAS }, '宗地代码', '批准面积'],
  [{ id: SERIALS, 宗地代码: CODES, 批准年份: [2019, 2019, 2020], 批准面积: AREAS }, '宗地代码', '批准面积'],
  [{ parcel_no: CODES, permit_no: SERIALS, permit_m2: AREAS }, 'parcel_no', 'permit_m2'],
  [{ BDCDYH: CODES, PZMJ: AREAS }, 'BDCDYH', 'PZMJ'],
  [{ id: CODES, permit: AREAS }, 'id', 'permit'],
  [{ permit: SERIALS, approved: [2018, 2019, 2019], allowed: [20190012, 20190480, 20200007] }, undefined, undefined],
  [{ '批准面积（亩）': [0.2, 0.3, 0.2], permit_year: [19, 20, 19] }, undefined, undefined],
])(
  'guessParcelFields finds the identifier and the area, and no number or year: %#',
  (columns, idField, permitField) => {
    expect(guessParcelFields(createParcels(columns))).toMatchObject({ idField, permitField });
  },
);
