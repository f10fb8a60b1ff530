import { createRectangle, toClosedRings } from '../../src/geometry/polygon.ts';
import { PIXEL_TO_CRS } from '../../src/sample/village.ts';
import { bench, measureRun, printReport } from '../support/benchmark.ts';
import { pixels } from '../support/editor.ts';
import { expect } from '../support/test.ts';

const L_SHAPED_ROOF = [
  [2, 2],
  [12, 2],
  [12, 8],
  [7, 8],
  [7, 12],
  [2, 12],
];
const ROOFS = [L_SHAPED_ROOF, createRectangle(12, 2, 6, 6), createRectangle(12, 10, 6, 4), createRectangle(7, 8, 3, 3)];
const [COS, SIN] = [Math.cos(0.3), Math.sin(0.3)];

/** Rotated 20 × 15 m homesteads that share boundaries, each with four buildings, of which three share walls. */
function createVillage(homesteadCount) {
  const columnCount = Math.ceil(Math.sqrt(homesteadCount));
  const features = Array.from({ length: homesteadCount }, (_, index) => {
    const [left, bottom] = [(index % columnCount) * 20, Math.floor(index / columnCount) * 15];
    const toCrs = ([x, y]) => [
      PIXEL_TO_CRS[0] + (left + x) * COS - (bottom + y) * SIN,
      PIXEL_TO_CRS[3] - 64 + (left + x) * SIN + (bottom + y) * COS,
    ];
    const createFeature = (ring, properties) => ({
      type: 'Feature',
      properties,
      geometry: { type: 'Polygon', coordinates: toClosedRings([ring.map(toCrs)]) },
    });
    const homestead = createFeature(createRectangle(0, 0, 20, 15), { class: 'homestead', owner: `户主 ${index}` });
    return [homestead, ...ROOFS.map((ring) => createFeature(ring, { class: 'building', storeys: 2 }))];
  });
  return JSON.stringify({
    type: 'FeatureCollection',
    crs: { properties: { name: 'EPSG:32647' } },
    features: features.flat(),
  });
}

bench('deliverables: the command line', async ({ rooftrace, save }) => {
  await save('300.geojson', createVillage(300));
  await save('large.geojson', createVillage(12_500));
  const measure = (...args) => measureRun(async () => expect(await rooftrace(...args)).toMatchObject({ code: 0 }));
  printReport('From start to exit', {
    'sheets of 300 homesteads': await measure(
      'sheets',
      '300.geojson',
      '--include',
      'plans,field-maps,notice',
      '-o',
      'a.html',
    ),
    'check of 50,000 buildings in 12,500 homesteads': await measure('check', 'large.geojson'),
  });
});

bench('deliverables: checks in the app', async ({ app, page, save }) => {
  await app.open(await save('village.tif', pixels));
  // An import keeps only what lies on the image, whereas a project file holds any extent.
  const project = await app.getProject();
  const shapes = JSON.parse(createVillage(12_500)).features.map(({ geometry, properties }, index) => ({
    layer: `${properties.class}s`,
    className: properties.class,
    status: 'accepted',
    confidence: null,
    revision: 0,
    attributes: properties.owner ? { owner: properties.owner } : {},
    id: index + 1,
    number: index + 1,
    polygon: [geometry.coordinates[0].slice(0, -1)],
  }));
  await app.choose(await save('large.rooftrace', JSON.stringify({ ...project, shapes })));
  await expect(app.count).toHaveText(/^50,?000$/, { timeout: 120_000 });
  await page.waitForTimeout(5000);
  await page.evaluate(() => {
    globalThis.longestTaskMs = 0;
    new PerformanceObserver((list) => {
      globalThis.longestTaskMs = Math.max(
        globalThis.longestTaskMs,
        ...list.getEntries().map(({ duration }) => duration),
      );
    }).observe({ type: 'longtask' });
  });
  const { seconds } = await measureRun(async () => {
    await app.chooseFromExportMenu('Checks');
    await page.getByText('0 open, 0 waived').waitFor();
  });
  printReport('From the click to the list', {
    '50,000 buildings': { seconds, longestTaskMs: await page.evaluate('longestTaskMs') },
  });
});
