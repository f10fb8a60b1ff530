import { expect, test } from 'vitest';
import { fillDown, pasteCells } from './cell-edits.ts';
import { filterRows, searchRows } from './row-filter.ts';

const rows = [
  ['1', '张三', 'house'],
  ['2', undefined, 'Shed'],
  ['3', '张三', undefined],
];
const columns = [0, 1, 2].map((i) => ({ read: (row) => row[i], isEditable: i > 0 }));
const select = (columnIndex, ...indices) => ({ rows, columns, columnIndex, selectedRows: indices.map((i) => rows[i]) });
const summarize = (edits) => edits.map(({ row, columnIndex, text }) => `${row[0]}/${columnIndex}=${text}`);

test('pasteCells reads quoted cells, CRLF and a trailing newline as spreadsheets write them', () => {
  expect(summarize(pasteCells(select(1, 1), '李四\t"a\tb"\r\n\t王\r\n'))).toEqual([
    '2/1=李四',
    '2/2=a\tb',
    '3/1=',
    '3/2=王',
  ]);
});

test('pasteCells fills the selection with a single value, and refuses a block that does not fit', () => {
  expect(summarize(pasteCells(select(1, 0, 2), 'x\n'))).toEqual(['1/1=x', '3/1=x']);
  expect(() => pasteCells(select(1, 2), 'a\nb')).toThrow(expect.objectContaining({ code: 'table.pasteTooLarge' }));
});

test('fillDown copies the first selected cell, or the cell above a single one', () => {
  expect(summarize(fillDown(select(2, 0, 2)))).toEqual(['1/2=house', '3/2=house']);
  expect([summarize(fillDown(select(1, 1))), fillDown(select(1, 0))]).toEqual([['2/1=张三'], []]);
});

test('filterRows and searchRows select by cell text', () => {
  const filter = (condition) => filterRows(rows, { column: columns[1], condition, text: '' }).map(([number]) => number);
  expect([filter('empty'), filter('duplicate')]).toEqual([['2'], ['1', '3']]);
  expect([searchRows(rows, columns, 'sHED'), searchRows(rows, columns, '张 house')]).toEqual([[rows[1]], [rows[0]]]);
});
