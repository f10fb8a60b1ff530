import { createRectangle, toClosedRings } from '../../src/geometry/polygon.ts';
import { PIXEL_TO_CRS } from '../../src/sample/village.ts';
import { bench, measureRun, printReport } from '../support/benchmark.ts';
import { expect } from '../support/test.ts';

const formatLayer = (rings) =>
  JSON.stringify({
    type: 'FeatureCollection',
    crs: { properties: { name: 'EPSG:32647' } },
    features: rings.map((ring) => ({
      type: 'Feature',
      properties: {},
      geometry: {
        type: 'Polygon',
        coordinates: toClosedRings([ring.map(([x, y]) => [PIXEL_TO_CRS[0] + x, PIXEL_TO_CRS[3] + y])]),
      },
    })),
  });

/** A wavy circle that contains most of the buildings. */
const createParcel = (vertexCount) =>
  Array.from({ length: vertexCount }, (_, index) => {
    const angle = (2 * Math.PI * index) / vertexCount;
    const radius = 850 + 30 * Math.sin(40 * angle);
    return [750 + radius * Math.cos(angle), 750 + radius * Math.sin(angle)];
  });

bench('findings: 5,000 buildings against one parcel', async ({ rooftrace, save }) => {
  const buildings = Array.from({ length: 5000 }, (_, i) =>
    createRectangle((i % 100) * 15, Math.floor(i / 100) * 30, 10, 8),
  );
  await save('buildings.geojson', formatLayer(buildings));
  const rows = {};
  for (const vertexCount of [500, 5000]) {
    await save('parcel.geojson', formatLayer([createParcel(vertexCount)]));
    const args = ['compare', 'buildings.geojson', '--parcels', 'parcel.geojson', '-o', `${vertexCount}.csv`];
    rows[`${vertexCount} vertices`] = await measureRun(async () =>
      expect(await rooftrace(...args)).toMatchObject({ code: 0 }),
    );
  }
  printReport('From start to exit', rows);
});
