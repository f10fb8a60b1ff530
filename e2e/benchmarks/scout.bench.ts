import { readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { computeIou } from '../../src/geometry/overlay.ts';
import { fromClosedRings, getBounds, mapPoints } from '../../src/geometry/polygon.ts';
import { indexPolygons } from '../../src/geometry/polygon-index.ts';
import { bench, measureRun, printReport, requireInput, run } from '../support/benchmark.ts';
import { ROOFTRACE } from '../support/test.ts';

const MAX_SHED_M2 = 20;
const MIN_MATCH_IOU = 0.5;
/** Scales degrees to about metres, the unit that the overlay's precision assumes. IoU does not depend on the scale. */
const METRES_PER_DEGREE = 1e5;

async function runSegment(image, outputPath, ...flags) {
  const { seconds } = await measureRun(() =>
    run(process.execPath, [ROOFTRACE, 'segment', image, '-o', outputPath, ...flags]),
  );
  return { seconds, features: JSON.parse(await readFile(outputPath, 'utf8')).features };
}

/** The features of `expected` that no feature of `actual` matches. */
function findLostFeatures(expected, actual) {
  const [originX, originY] = expected[0]?.geometry.coordinates[0][0] ?? [0, 0];
  const toPolygon = ({ geometry }) =>
    mapPoints(fromClosedRings(geometry.coordinates), ([x, y]) => [
      (x - originX) * METRES_PER_DEGREE,
      (y - originY) * METRES_PER_DEGREE,
    ]);
  const searchActual = indexPolygons(actual.map(toPolygon));
  return expected.filter((feature) => {
    const polygon = toPolygon(feature);
    return !searchActual(getBounds(polygon[0])).some((other) => computeIou(polygon, other) >= MIN_MATCH_IOU);
  });
}

const countSheds = (features) => features.filter(({ properties }) => properties.area_m2 < MAX_SHED_M2).length;

bench('scout: buildings lost and time saved', async ({ outputDirectory }) => {
  for (const [i, image] of requireInput('IMAGES').split(',').entries()) {
    const full = await runSegment(image, join(outputDirectory, `${i}-full.geojson`), '--no-scout');
    const scouted = await runSegment(image, join(outputDirectory, `${i}-scouted.geojson`));
    const lost = findLostFeatures(full.features, scouted.features);
    printReport(basename(image), {
      '--no-scout': {
        buildings: String(full.features.length),
        sheds: countSheds(full.features),
        seconds: full.seconds,
      },
      'with the scout': {
        buildings: String(scouted.features.length),
        sheds: countSheds(scouted.features),
        seconds: scouted.seconds,
      },
      lost: { buildings: lost.length, sheds: countSheds(lost) },
    });
  }
});
