import { globSync } from 'node:fs';
import { basename, join } from 'node:path';
import { createClassRasteriser } from '../../src/formats/mask/rasterise.ts';
import { importLayers } from '../../src/operations/import/layers.ts';
import { createGroundGrid } from '../../src/raster/image-info.ts';
import { openOrthophoto } from '../../src/raster/orthophoto.ts';
import { listGridRects } from '../../src/raster/rect.ts';
import { cropGrid } from '../../src/raster/window.ts';
import { calibrateShadows } from '../../src/shadow/calibration/calibration.ts';
import { createShadowLifter } from '../../src/shadow/lifter.ts';
import { bench, printReport, requireInput } from '../support/benchmark.ts';

/** Cells of 32 m. */
const METRES_PER_PIXEL = 0.4;
const CELL_SIZE = { width: 80, height: 80 };
const BINS = [
  { name: 'under 5%', maxFraction: 0.05 },
  { name: '5% to 20%', maxFraction: 0.2 },
  { name: 'over 20%', maxFraction: Infinity },
];

bench('detection: IoU by fraction of shadow', async ({ rooftrace, outputDirectory }) => {
  const scenePaths = requireInput('SCENES')
    .split(',')
    .flatMap((directory) => globSync(join(directory, '*.tif')));
  for (const model of (process.env.MODELS ?? 'fast,accurate').split(',')) {
    const bins = BINS.map((bin) => ({ ...bin, cellCount: 0, intersections: [0, 0], unions: [0, 0] }));
    for (const path of scenePaths) {
      const image = await openOrthophoto({ files: [path] });
      const loadRasteriser = async (vectorPath) => {
        const { layers } = await importLayers({ files: [vectorPath], image });
        return createClassRasteriser(
          image,
          layers.flatMap(({ features }) => features),
          [],
        );
      };
      const rasterizeLabels = await loadRasteriser(path.replace(/\.tif$/, '.buildings.geojson'));
      const rasterisers = [];
      for (const shadows of ['off', 'on']) {
        const outputPath = join(outputDirectory, `${basename(path, '.tif')}-${model}-${shadows}.geojson`);
        await rooftrace('segment', path, '--model', model, '--shadows', shadows, '-o', outputPath);
        rasterisers.push(await loadRasteriser(outputPath));
      }
      const lifter = createShadowLifter(image, { calibration: await calibrateShadows(image) });
      const grid = createGroundGrid(image, METRES_PER_PIXEL);
      for (const rect of listGridRects({ x: 0, y: 0, width: grid.width, height: grid.height }, CELL_SIZE)) {
        const cell = cropGrid(grid, rect);
        const { pixels, mask } = await lifter.read(cell);
        const validIndices = [...mask.keys()].filter((i) => pixels.data[4 * i + 3] !== 0);
        if (validIndices.length === 0) continue;
        const shadowFraction = validIndices.filter((i) => mask[i]).length / validIndices.length;
        const bin = bins.find(({ maxFraction }) => shadowFraction < maxFraction);
        const labels = rasterizeLabels(cell).data;
        bin.cellCount++;
        for (const [variant, rasterize] of rasterisers.entries()) {
          const predictions = rasterize(cell).data;
          bin.intersections[variant] += validIndices.filter((i) => labels[i] && predictions[i]).length;
          bin.unions[variant] += validIndices.filter((i) => labels[i] || predictions[i]).length;
        }
      }
    }
    const rows = bins.map(({ name, cellCount, intersections, unions }) => [
      name,
      { cellCount, original: intersections[0] / unions[0], lifted: intersections[1] / unions[1] },
    ]);
    printReport(`Building IoU of ${model} by the fraction of a cell that is in shadow`, Object.fromEntries(rows));
  }
});
