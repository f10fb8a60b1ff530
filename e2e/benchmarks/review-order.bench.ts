import { globSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { computeMean } from '../../src/geometry/numbers.ts';
import { computeIou, getTotalArea, intersect } from '../../src/geometry/overlay.ts';
import { fromClosedRings, getArea, getBounds } from '../../src/geometry/polygon.ts';
import { indexPolygons } from '../../src/geometry/polygon-index.ts';
import { computeCoverage } from '../../src/raster/coverage.ts';
import { openOrthophoto } from '../../src/raster/orthophoto.ts';
import { startDetectionRun } from '../../src/survey/edits/suggestions.ts';
import { estimateCorrectionProbability, getOutlineFeatures } from '../../src/survey/review/correction-model.ts';
import { createEdgeTest } from '../../src/survey/review/image-edge.ts';
import { planReview } from '../../src/survey/review/plan.ts';
import { Survey } from '../../src/survey/survey.ts';
import { bench, printReport, requireInput } from '../support/benchmark.ts';
import { expect } from '../support/test.ts';
import { fitLogisticRegression } from './logistic-regression.ts';

const MIN_CORRECT_IOU = 0.75;
const MODELS = ['fast', 'accurate'];

const listScenes = (directory) => globSync(join(directory, '*.tif')).sort();

/** Runs a command that writes vectors, and returns its polygons in the image's CRS. */
async function runForPolygons({ rooftrace, outputDirectory }, image, ...commandArguments) {
  const path = join(outputDirectory, 'polygons.geojson');
  const { code, stderr } = await rooftrace(...commandArguments, '--to-crs', image.placement.crs.name, '-o', path);
  expect(code, stderr).toBe(0);
  const { features } = JSON.parse(await readFile(path, 'utf8'));
  return features.map(({ geometry, properties }) => ({
    ...properties,
    polygon: fromClosedRings(geometry.coordinates),
  }));
}

/** An empty survey of a scene, and a search for the scene's labels near a shape, in ground metres. */
async function loadScene(fixtures, scenePath) {
  const image = await openOrthophoto({ files: [scenePath] });
  const survey = new Survey(image.placement.crsToGround);
  const labels = await runForPolygons(fixtures, image, 'convert', scenePath.replace(/tif$/, 'buildings.geojson'));
  const searchLabels = indexPolygons(labels.map(({ polygon }) => survey.toGround(polygon)));
  return { image, survey, findLabels: (ground) => searchLabels(getBounds(ground[0])) };
}

/** One sample for each suggestion that the image's edge does not cut. */
async function collectSamples(fixtures, scenePath, model) {
  const { image, survey, findLabels } = await loadScene(fixtures, scenePath);
  const detections = await runForPolygons(fixtures, image, 'segment', scenePath, '--model', model);
  survey.apply(startDetectionRun(survey).add(detections.map((detection) => ({ ...detection, className: 'building' }))));
  const { suggestions } = planReview(survey, createEdgeTest(survey, await computeCoverage(image), 0.3));
  return suggestions.map((shape) => {
    const ground = survey.toGround(shape.polygon);
    return {
      features: getOutlineFeatures(survey, shape),
      label: findLabels(ground).every((label) => computeIou(ground, label) < MIN_CORRECT_IOU),
      // The square root keeps one dense town from outweighing the villages.
      weight: suggestions.length ** -0.5,
      scores: { fitted: estimateCorrectionProbability(survey, shape), confidence: -shape.confidence },
    };
  });
}

/** Scores an order by the wrong outlines in the first third of each scene's queue, and by its ROC AUC. */
function scoreOrder(samplesByScene, getScore) {
  const queues = samplesByScene.map((samples) => samples.toSorted((a, b) => getScore(b) - getScore(a)));
  const countWrong = (samples) => samples.filter(({ label }) => label).length;
  const firstThirds = queues.flatMap((queue) => queue.slice(0, Math.round(queue.length / 3)));
  const pairsInOrder = queues.flatMap((queue) =>
    queue.flatMap((wrong, i) => (wrong.label ? queue.flatMap((right, j) => (right.label ? [] : Number(i < j))) : [])),
  );
  return {
    outlines: queues.flat().length,
    wrong: countWrong(queues.flat()),
    fractionInFirstThird: countWrong(firstThirds) / countWrong(queues.flat()),
    auc: computeMean(pairsInOrder),
  };
}

bench('review order: fit the correction model', async ({ rooftrace, outputDirectory }) => {
  const samples = [];
  for (const model of MODELS)
    for (const scenePath of listScenes(requireInput('FIT_SCENES')))
      samples.push(...(await collectSamples({ rooftrace, outputDirectory }, scenePath, model)));
  printReport(`COEFFICIENTS, from ${samples.length} outlines`, { fitted: fitLogisticRegression(samples) });
});

bench('review order: wrong outlines in the first third of the queue', async ({ rooftrace, outputDirectory }) => {
  for (const model of MODELS) {
    const samplesByScene = [];
    for (const scenePath of listScenes(requireInput('SCENES')))
      samplesByScene.push(await collectSamples({ rooftrace, outputDirectory }, scenePath, model));
    printReport(model, {
      'by confidence': scoreOrder(samplesByScene, ({ scores }) => scores.confidence),
      'by fitted probability': scoreOrder(samplesByScene, ({ scores }) => scores.fitted),
      'best possible': scoreOrder(samplesByScene, ({ label }) => Number(label)),
    });
  }
});

bench('review order: hidden suggestions that are roofs', async ({ app, page, rooftrace, outputDirectory }) => {
  const rows = {};
  for (const scenePath of listScenes(requireInput('SCENES'))) {
    const { image, survey, findLabels } = await loadScene({ rooftrace, outputDirectory }, scenePath);
    await app.open(scenePath);
    await expect(page.getByRole('banner')).toContainText(image.name);
    await app.detect();
    survey.apply({ put: (await app.getProject()).shapes });
    const missed = planReview(survey, () => false).missed.map(({ polygon }) => survey.toGround(polygon));
    const roofs = missed.filter(
      (ground) => getTotalArea(intersect([ground], findLabels(ground))) > getArea(ground) / 2,
    );
    rows[image.name] = { offered: missed.length, onLabelledRoofs: roofs.length };
  }
  printReport('fast', rows);
});
