import { decode } from 'fast-png';
import { invertAffine, transformPoint } from '../src/geo/affine.ts';
import { containsPoint, createRectangle } from '../src/geometry/polygon.ts';
import { generateVillage, PIXEL_TO_CRS } from '../src/sample/village.ts';
import { computeBestIous, computeFeatureIou, getFeaturePolygon, unzipVoc } from './support/results.ts';
import { expect, test } from './support/test.ts';

const { buildings } = generateVillage();

const along = ([x1, y1], [x2, y2], share) => [x1 + (x2 - x1) * share, y1 + (y2 - y1) * share];
const centreOf = ([ring]) => along(ring[0], ring[2], 0.5);
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

test('open, lift shadows, detect, correct and export', async ({ app, page }) => {
  await test.step('open the sample', async () => {
    await app.button('Try a sample').click();
    await expect(page.getByText('Synthetic sample')).toBeVisible();
    await expect(page.getByText('EPSG:32647')).toBeVisible();
    await expect(page.locator('.ol-scale-line')).toHaveText('20 m');
  });

  await test.step('lift shadows', async () => {
    const before = await app.getMapPixels();
    await page.getByRole('switch', { name: 'Lift shadows' }).check();
    const after = await app.getMapPixels(before);
    const dark = (picture) => picture.filter((value, i) => i % 3 === 1 && value > 0 && value < 65).length;
    expect(dark(after)).toBeLessThan(dark(before) / 3);
  });

  await app.detect();
  await expect(page.getByTestId('device')).toHaveText(/CPU \(ONNX Runtime|WebGPU/);
  const detected = await app.getFeatures();
  expect(Math.abs(detected.length - buildings.length)).toBeLessThanOrEqual(3);
  expect(mean(computeBestIous(buildings, detected))).toBeGreaterThan(0.8);

  // Houses near the middle, clear of the panels.
  const middle = transformPoint(PIXEL_TO_CRS, [1024, 640]);
  const fromMiddle = (house) => Math.hypot(...centreOf(house).map((value, i) => value - middle[i]));
  const [deleted, erased, extended, reshaped, restored] = buildings.toSorted((a, b) => fromMiddle(a) - fromMiddle(b));
  const beyond = along(centreOf(extended), extended[0][0], 1.2);
  const corner = getFeaturePolygon(detected.find((feature) => computeFeatureIou(reshaped, feature) > 0.5))[0][0];
  const shed = createRectangle(...transformPoint(PIXEL_TO_CRS, [200, 200]), 8, 6);

  await test.step('correct', async () => {
    await app.click(centreOf(deleted));
    await page.keyboard.press('Delete');
    await expect(app.count).toHaveText(`${detected.length - 1}`);

    await app.click(centreOf(reshaped));
    // Far enough that it does not snap back to its right angle.
    await app.drag(corner, along(centreOf(reshaped), corner, 1.8));

    await app.button('Brush').click();
    await app.drag(centreOf(extended), beyond);

    await page.keyboard.press('E');
    await app.click(centreOf(erased), centreOf(restored));
    await page.keyboard.press('ControlOrMeta+Z');

    await app.draw(shed);
    await expect(app.count).toHaveText(`${detected.length}`);
    await app.button('Undo').click();
    await expect(app.count).toHaveText(`${detected.length - 1}`);
    await app.button('Redo').click();
    await expect(app.count).toHaveText(`${detected.length}`);
  });

  const features = await app.getFeatures();
  expect(features.filter(({ properties }) => properties.status === 'accepted')).toHaveLength(4);
  expect(computeBestIous([[shed]], features)[0]).toBeGreaterThan(0.92);

  const files = await unzipVoc(await app.downloadVoc('Trust unreviewed'));
  const tiles = JSON.parse(files['manifest.json']).tiles.map((tile) => ({
    ...tile,
    mask: decode(files[`SegmentationClass/${tile.id}.png`]),
  }));
  expect(tiles[0].mask).toMatchObject({ width: 512, height: 512, depth: 8, channels: 1 });
  expect(tiles[0].mask.palette[1]).toEqual([128, 0, 0]);
  expect(
    tiles.filter(({ id }) =>
      id
        .split('_')
        .slice(1)
        .some((start) => start % 256),
    ),
  ).toEqual([]);

  await test.step('every tile shows each edit', () => {
    const labelsAt = (place) => {
      const labels = tiles.flatMap(({ geoTransform, mask }) => {
        const [x, y] = transformPoint(invertAffine(geoTransform), place).map(Math.floor);
        return x >= 0 && y >= 0 && x < 512 && y < 512 ? [mask.data[y * 512 + x]] : [];
      });
      return [...new Set(labels)];
    };
    const places = {
      deleted: [centreOf(deleted), 0],
      erased: [centreOf(erased), 0],
      besideTheErased: [along(centreOf(erased), erased[0][0], 0.5), 1],
      painted: [beyond, 1],
      pulledCorner: [along(centreOf(reshaped), corner, 1.2), 1],
      undone: [centreOf(restored), 1],
      drawn: [centreOf([shed]), 1],
      besideTheDrawn: [along(shed[0], shed[2], 1.1), 0],
    };
    for (const [name, [place, label]] of Object.entries(places)) expect(labelsAt(place), name).toEqual([label]);
  });

  await test.step('the masks and the GeoJSON agree', () => {
    const polygons = features.map(getFeaturePolygon);
    for (const { geoTransform, mask, id } of tiles) {
      let wrong = 0;
      for (let i = 0; i < mask.data.length; i += 41) {
        const place = transformPoint(geoTransform, [(i % 512) + 0.5, (i >> 9) + 0.5]);
        if (mask.data[i] !== Number(polygons.some((polygon) => containsPoint(polygon, place)))) wrong++;
      }
      // A pixel's centre can lie on an outline to within the file's rounding.
      expect(wrong, id).toBeLessThanOrEqual(1);
    }
  });
});
