import { getDistance, getEdges } from '../src/geometry/polygon.ts';
import { expectCorners, openWithBuildings, parsePositions, readShapes } from './support/editor.ts';
import { expect, test } from './support/test.ts';

const readAreas = async (app) => (await readShapes(app)).map(({ area }) => Math.round(area));

test('rectangles and polygons take typed lengths, and snap to right angles and neighbours', async ({
  app,
  page,
  save,
}) => {
  await openWithBuildings({ app, save }, [60, 30, 10, 8]);
  await page.keyboard.press('R');
  await app.click(...parsePositions('20 20, 32 29, 20 30'));

  await app.click(...parsePositions('20 45'));
  for (const [towards, length] of [
    ['50 45', '12.5'],
    ['40 55', '6'],
  ]) {
    await page.mouse.move(...(await app.toScreenPoints(parsePositions(towards)))[0]);
    await page.keyboard.type(length);
    await expect(page.getByTestId('tool-overlay')).toContainText(`${Number(length).toFixed(2)} m`);
    await page.keyboard.press('Enter');
  }

  await page.keyboard.press('P');
  await app.click(...parsePositions('70.3 30.3, 70.3 37.7, 78 38.4, 90 50'));
  await page.keyboard.press('ControlOrMeta+Z');
  await app.click(...parsePositions('78.3 29.7'));
  await page.keyboard.press('Enter');

  const [, turned, typed, joined] = await readShapes(app);
  expectCorners(turned, '20 20, 32 29, 27.2 35.4, 15.2 26.4', 0.3);
  const lengths = getEdges(typed.polygon)
    .map((side) => getDistance(...side))
    .sort((a, b) => a - b);
  expect(lengths).toEqual([6, 6, 12.5, 12.5].map((metres) => expect.closeTo(metres * 0.9996, 3)));
  const right = Math.max(...joined.corners.map(([x]) => x));
  expectCorners(joined, `70 30, 70 38, ${right} 38, ${right} 30`, 0.002);
});

test('corners are dragged, added and removed, and walls and whole buildings move', async ({ app, page, save }) => {
  await openWithBuildings({ app, save }, [30, 20, 20, 16], [70, 20, 10, 10]);
  const first = async () => (await readShapes(app))[0];
  await app.click(...parsePositions('40 28'));
  await app.drag(...parsePositions('50 24, 55 25'));
  expectCorners(await first(), '30 20, 55 20, 55 36, 30 36');
  await app.drag(...parsePositions('42.5 37.7, 44 42'));
  await app.drag(...parsePositions('30 20, 26 15'));
  expectCorners(await first(), '26 15, 55 20, 55 36, 44 42, 30 36');
  await page.mouse.dblclick(...(await app.toScreenPoints(parsePositions('44 42')))[0]);
  await app.drag(...parsePositions('40 28, 54.7 28.2'));
  expectCorners(await first(), '41 15, 70 20, 70 36, 45 36');
  expect((await first()).corners).toContainEqual([expect.closeTo(70, 3), expect.closeTo(20, 3)]);
});

test('split, courtyard, box selection and merge', async ({ app, page, save }) => {
  await openWithBuildings({ app, save }, [30, 20, 30, 20]);
  await page.keyboard.press('K');
  await app.click(...parsePositions('40 15, 40 45, 40 45'));
  await page.keyboard.press('C');
  await app.click(...parsePositions('45 25, 55 25, 55 35, 45 35, 45 25'));
  expect(await readAreas(app)).toEqual([300, 200].map((area) => expect.closeTo(area, -1)));

  await page.keyboard.press('X');
  await app.drag(...parsePositions('25 15, 43 23'));
  await app.button('Merge').click();
  const [merged, ...others] = await readShapes(app);
  expectCorners(merged, '30 20, 60 20, 60 40, 30 40, 45 25, 55 25, 55 35, 45 35');
  expect([merged.number, others]).toEqual([1, []]);
});

test('the brush and the eraser, then square, simplify and offset', async ({ app, page, save }) => {
  await openWithBuildings({ app, save });
  await page.keyboard.press('B');
  for (let i = 0; i < 4; i++) await page.keyboard.press(']');
  await app.drag(...parsePositions('30 30, 50 30'));
  await app.drag(...parsePositions('70 30, 90 30'));
  await page.keyboard.press('E');
  await app.drag(...parsePositions('90 20, 90 40'));
  expect(await readAreas(app)).toEqual([148, 116].map((area) => expect.closeTo(area, -1)));

  await page.keyboard.press('V');
  await app.click(...parsePositions('80 30'));
  const before = (await readShapes(app))[1].corners.length;
  await app.button('Simplify').click();
  expect((await readShapes(app))[1].corners.length).toBeLessThan(before);

  await app.click(...parsePositions('40 30'));
  await page.keyboard.press('Q');
  const [squared] = await readShapes(app);
  expectCorners(squared, '27.3 27, 52.7 27, 52.7 33, 27.3 33', 0.5);
  await page.keyboard.press('O');
  await page.getByLabel('Distance in metres').fill('-1');
  await page.keyboard.press('Enter');
  const inside = squared.corners.map(([x, y]) => `${x + (x < 40 ? 1 : -1)} ${y + (y < 30 ? 1 : -1)}`);
  expectCorners((await readShapes(app))[0], inside.join(), 0.03);
});

test('the ruler measures, GNSS points snap, and the map goes to a coordinate', async ({ app, page, save }) => {
  await openWithBuildings({ app, save });
  const points = parsePositions('30.123 20.456, 60.123 20.456, 60.123 60.456');
  await app.choose(await save('gnss.csv', points.map(([east, north], i) => `P${i},${north},${east}`).join('\n')));
  await app.button('Import').click();
  await app.button('Dismiss').click();
  await page.keyboard.press('L');
  await app.click(...parsePositions('30.3 20.3, 60 20.6, 60 60.3, 60 60.3'));
  await expect(page.getByTestId('tool-overlay')).toHaveText(['30.01 m40.02 m70.03 m in all']);

  await page.keyboard.press('J');
  await page.getByLabel('Coordinates').fill(points[0].join(', '));
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect.poll(async () => (await app.toScreenPoints([points[0]]))[0][0]).toBeCloseTo(537, -1);
});

test('classes, attributes, homesteads and the table', async ({ app, page, save }) => {
  await openWithBuildings({ app, save }, [30, 20, 10, 8], [44, 20, 6, 8], [70, 20, 10, 10]);
  await app.button('Layers').click();
  await app.button('Classes and fields…').click();
  for (const [input, name] of [
    ['New class', 'barn'],
    ['New field', '宅基地面积'],
  ]) {
    await page.getByLabel(input).fill(name);
    await page.keyboard.press('Enter');
  }
  await app.button('Close').click();

  await app.click(...parsePositions('35 24'));
  await page.keyboard.press('3');
  await page.getByLabel('owner').pressSequentially('<b>张三 B');
  await page.getByLabel('宅基地面积').fill('120');
  await page.keyboard.press('Enter');
  await page.keyboard.down('Shift');
  await app.click(...parsePositions('47 24'));
  await page.keyboard.up('Shift');
  await page.keyboard.press('H');
  await expect(page.getByText('2 buildings inside, with 128.1 m² of roof')).toBeVisible();
  expect((await readShapes(app))[0]).toMatchObject({
    className: 'barn',
    attributes: { owner: '<b>张三 B', 宅基地面积: '120' },
  });
  expectCorners((await readShapes(app, 'homesteads'))[0], '29 19, 51 19, 51 29, 29 29', 0.01);

  await page.keyboard.press('T');
  await expect(page.getByRole('cell', { name: '<b>张三 B' })).toBeVisible();
  await page.getByRole('complementary').getByText('Buildings', { exact: true }).first().click();
  await expect(page.getByTestId('table-total')).toContainText('3 buildings, with 228.2 m²');
  await app.button('Area, m²').click();
  await expect(page.locator('[aria-rowindex] td:first-child')).toHaveText(['2', '1', '3']);
  await page.getByRole('cell', { name: '100.1' }).first().click();
  await expect(page.getByText('Building 3')).toBeVisible();
});

test('a key hides the outlines, and another lists the keys', async ({ app, page, save }) => {
  await openWithBuildings({ app, save });
  const bare = await app.getMapPixels();
  await app.draw(parsePositions('30 20, 60 20, 60 40'));
  const filled = await app.getMapPixels(bare);
  await page.keyboard.press('F');
  const outlined = await app.getMapPixels(filled);
  await page.keyboard.press('Z');
  expect((await app.getMapPixels(outlined)).equals(bare)).toBe(true);
  await page.keyboard.press('?');
  await expect(page.getByRole('dialog')).toContainText('Cut a courtyard');
});

test.describe('without a mouse', () => {
  test.use({ hasTouch: true });

  test('a finger taps and paints, and a pen drags a corner', async ({ app, page, context, save }) => {
    await openWithBuildings({ app, save });
    const devtools = await context.newCDPSession(page);
    const [a, b, c, from, to, inside, pulled] = await app.toScreenPoints(
      parsePositions('30 20, 50 20, 50 40, 70 30, 90 30, 45 25, 55 45'),
    );
    await app.button('Polygon').tap();
    for (const point of [a, b, c, a]) await page.touchscreen.tap(...point);
    await app.button('Brush').tap();
    for (const [type, ...places] of [['touchStart', from], ['touchMove', to], ['touchEnd']]) {
      await devtools.send('Input.dispatchTouchEvent', { type, touchPoints: places.map(([x, y]) => ({ x, y })) });
    }
    await page.keyboard.press('V');
    await page.mouse.click(...inside);
    for (const [type, [x, y]] of [
      ['mousePressed', c],
      ['mouseMoved', pulled],
      ['mouseReleased', pulled],
    ]) {
      await devtools.send('Input.dispatchMouseEvent', {
        type,
        x,
        y,
        button: 'left',
        buttons: 1,
        clickCount: 1,
        pointerType: 'pen',
      });
    }
    const [triangle, stroke] = await readShapes(app);
    expectCorners(triangle, '30 20, 50 20, 55 45');
    expect(stroke.area).toBeCloseTo(32, -0.5);
  });
});
