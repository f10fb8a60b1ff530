import { expect, test } from 'vitest';
import { createBuilding, createHomestead, createSource } from './deliverables.fixture.ts';
import { renderSheets } from './sheets.ts';

const render = async (kind, features, options = {}) =>
  (await renderSheets({ source: createSource(...features), kinds: [kind], title: 'Village', ...options })).html;

const splitSheets = (html) => html.split('<section').slice(1);

test('a plan names the neighbour on each side, and labels its buildings', async () => {
  const html = await render(
    'plans',
    [
      createHomestead(0, 0, 20, 15, { owner: '<甲>' }),
      createHomestead(0, 15, 20, 15, { owner: '乙' }),
      createHomestead(21, 0, 20, 15, { owner: '丙' }),
      createHomestead(-30, 0, 20, 15, { owner: '丁' }),
      createBuilding(2, 2, 10, 8, { FWJG: '混合结构', ZCS: 3 }),
    ],
    { language: 'zh-CN' },
  );
  const [plan, ...others] = splitSheets(html);
  const details = Object.fromEntries(
    [...plan.matchAll(/<dt>(.*?)<\/dt><dd>(.*?)<\/dd>/g)].map((match) => match.slice(1)),
  );
  expect(others).toHaveLength(3);
  expect(details).toMatchObject({
    权利人: '&lt;甲&gt;',
    宗地面积: '300.00 m²（0.4500 亩）',
    北至: '乙',
    东至: '丙',
    南至: '',
    西至: '',
  });
  expect(plan).toContain('>混3<');
});

test('a plan takes the largest round scale that fits', async () => {
  const html = await render('plans', [
    createBuilding(0, 0, 5, 5),
    createBuilding(100, 0, 20, 40),
    createBuilding(200, 0, 200, 20),
  ]);
  expect(html.match(/1:\d+/g)).toEqual(['1:200', '1:400', '1:1500']);
});

test('more sheets than the limit are refused', async () => {
  const buildings = Array.from({ length: 2001 }, (_, index) => createBuilding(index * 6, 0, 5, 5));
  await expect(render('plans', buildings)).rejects.toMatchObject({ code: 'sheet.tooMany' });
});

test('field maps list every homestead exactly once, at one scale', async () => {
  const homesteads = Array.from({ length: 40 }, (_, index) =>
    createHomestead((index % 8) * 25, Math.floor(index / 8) * 25, 20, 15),
  );
  const [, ...maps] = splitSheets(await render('field-maps', homesteads));
  const numbers = maps.flatMap((map) => [...map.matchAll(/<tr><th>(\d+)<\/th>/g)].map((match) => Number(match[1])));
  expect(numbers.sort((a, b) => a - b)).toEqual(homesteads.map((_, index) => index + 1));
  expect(new Set(maps.map((map) => map.match(/1:\d+/)[0]))).toEqual(new Set(['1:500']));
});

test('a public notice masks ID numbers in any field, and keeps parcel codes', async () => {
  const html = await render('notice', [
    createHomestead(0, 0, 20, 15, { owner: '张三', 身份证号码: '43012219900101123X', ZDDM: '430122001002JC00001' }),
    createHomestead(30, 0, 20, 15, { owner: '李四430122198502023456', ZJHM: 'E1234567' }),
  ]);
  expect(html).not.toMatch(/19900101|19850202|1234567/);
  expect(html).toContain('<td>430122001002JC00001</td><td>张三</td><td>430*************3X</td>');
});
