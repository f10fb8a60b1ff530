import { expect, test } from 'vitest';
import { findLinkedTargets } from '../deliverables/register/match.ts';
import { zipFiles } from '../formats/file-sink.ts';
import { joinRegister } from './join.ts';
import { readRegister } from './register.ts';

/** A workbook as Excel saves it: text in shared strings, and a `[value, style]` pair as a formatted number. */
async function createWorkbook(rows, mergedRanges) {
  const strings = [];
  const formatCell = (cell, reference) => {
    if (cell === '') return `<c r="${reference}" s="0"/>`;
    if (typeof cell === 'string') return `<c r="${reference}" t="s"><v>${strings.push(cell) - 1}</v></c>`;
    const [value, style = 0] = [cell].flat();
    return `<c r="${reference}" s="${style}"><v>${value}</v></c>`;
  };
  const sheetData = rows.map(
    (row, index) =>
      `<row r="${index + 1}">${row.map((cell, column) => formatCell(cell, 'ABCDEFGH'[column] + (index + 1))).join('')}</row>`,
  );
  const parts = {
    'workbook.xml': '<workbook><sheets><sheet name="空" r:id="a"/><sheet name="名册" r:id="b"/></sheets></workbook>',
    '_rels/workbook.xml.rels': `<Relationships><Relationship Id="a" Type="x/worksheet" Target="a.xml"/><Relationship Id="b" Type="x/worksheet" Target="/xl/b.xml"/><Relationship Id="c" Type="x/sharedStrings" Target="sharedStrings.xml"/><Relationship Id="d" Type="x/styles" Target="styles.xml"/></Relationships>`,
    'a.xml': '<worksheet><sheetData/></worksheet>',
    'b.xml': `<worksheet><sheetData>${sheetData.join('')}</sheetData><mergeCells>${mergedRanges.map((range) => `<mergeCell ref="${range}"/>`).join('')}</mergeCells></worksheet>`,
    'sharedStrings.xml': `<sst>${strings.map((text) => `<si><r><t>${text}</t></r><rPh><t>guide</t></rPh></si>`).join('')}</sst>`,
    'styles.xml':
      '<styleSheet><numFmts><numFmt numFmtId="164" formatCode="000"/></numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="31"/></cellXfs></styleSheet>',
  };
  return new File(
    [await zipFiles(Object.entries(parts).map(([path, xml]) => [`xl/${path}`, new Blob([xml])]))],
    '名册.xlsx',
  );
}

test('a workbook with titles, two header rows, merged households and totals gives one row a household', async () => {
  const file = await createWorkbook(
    [
      ['某村宅基地名册', '', '', '', '', '', ''],
      ['填报单位：某村', '', '', '日期：2026年', '', '', '单位：平方米'],
      ['宗地号', '户主\n姓 名', '身份证号', '成员', '四至', '', '批准日期'],
      ['', '', '', '', '东', '南', ''],
      [[7, 1], '张三', '43012219900101123X', '张三', '路', '沟', [43831, 2]],
      ['', '', '', '张小三', '', '', ''],
      ['008', '张三', 4.30122198502023e17, '', '', '', ''],
      ['合 计', '2户'],
      ['填表人：', '', '', '审核人：'],
    ],
    ['A1:G1', 'A3:A4', 'E3:F3', 'A5:A6', 'B5:B6', 'C5:C6'],
  );
  const { register, warnings } = await readRegister({ file });
  expect(register.columns).toEqual(['宗地号', '户主姓名', '身份证号', '成员', '四至东', '四至南', '批准日期']);
  expect(register.rows).toEqual([
    ['007', '张三', '43012219900101123X', '张三; 张小三', '路', '沟', '2020-01-01'],
    ['008', '张三', '', '', '', '', ''],
  ]);
  expect(warnings).toMatchObject([{ code: 'register.truncatedNumber', parameters: { row: 7, column: '身份证号' } }]);
});

test('a CSV keeps its ID numbers as text', async () => {
  const file = new File(
    ['\uFEFFHouseholds,,June 2026\r\n\r\ncode,name,ID\r\n01,A,430122198502023456\r\nTotal,1,\r\n'],
    'list.csv',
  );
  expect((await readRegister({ file })).register).toMatchObject({
    columns: ['code', 'name', 'ID'],
    rows: [['01', 'A', '430122198502023456']],
  });
});

const register = {
  name: 'list.csv',
  columns: ['编号', '户主', '批准面积', 'status'],
  rows: [
    ['001', '张三', '120', 'a'],
    ['002', '张三', '90.5', 'b'],
    ['003', '李 四', '', 'c'],
  ],
};

const join = (attributeList, field, column) =>
  joinRegister({
    targets: attributeList.map((attributes) => ({ attributes })),
    areHomesteads: true,
    fieldNames: ['id', 'owner'],
    register,
    field,
    column,
  });

test('a join by code fills existing fields, reports replaced values, and lists both unmatched sides', () => {
  const result = join([{ id: 1 }, { id: 2, owner: '王五' }, { id: 9 }], 'id', '编号');
  expect([...result.values.values()]).toEqual([
    { 编号: '001', owner: '张三', 批准面积: 120, register_status: 'a' },
    { 编号: '002', owner: '张三', 批准面积: 90.5, register_status: 'b' },
  ]);
  expect(result).toMatchObject({
    replacements: [{ field: 'owner', previous: '王五', value: '张三' }],
    unmatchedTargets: [{ attributes: { id: 9 } }],
    unmatchedRowIndices: [2],
  });
});

test('a join by name leaves equal names unmatched', () => {
  const result = join([{ owner: '张三' }, { owner: '李四' }], 'owner', '户主');
  expect([...result.values.values()]).toEqual([{ 编号: '003', register_status: 'c' }]);
  expect(result).toMatchObject({ ambiguousValues: ['张三'], unmatchedRowIndices: [0, 1] });
});

test('a homestead is linked to the one of two equal names whose other values it holds', () => {
  const target = { attributes: { owner: '张三', 编号: '002' } };
  expect(findLinkedTargets([target], register, ['owner'])).toEqual([undefined, target, undefined]);
});
