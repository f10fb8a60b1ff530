import { globSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { openEmbedder } from '../../src/detection/click/embedder.ts';
import { createOutliner } from '../../src/detection/click/outliner.ts';
import { transformRings } from '../../src/geo/affine.ts';
import { createReprojection, LON_LAT } from '../../src/geo/crs.ts';
import { computeSum } from '../../src/geometry/numbers.ts';
import { intersect, repairPolygon } from '../../src/geometry/overlay.ts';
import { fromClosedRings, getArea, mapPoints } from '../../src/geometry/polygon.ts';
import { getFootprint } from '../../src/raster/image-info.ts';
import { openOrthophoto } from '../../src/raster/orthophoto.ts';
import { takePromptedRoof } from '../../src/survey/edits/prompted-outline.ts';
import { setOutline } from '../../src/survey/edits/reshaping.ts';
import { startDetectionRun } from '../../src/survey/edits/suggestions.ts';
import { findShapeAt, findShownOverlaps } from '../../src/survey/queries.ts';
import { BUILDING_TARGET, wrapSurvey } from '../../src/survey/survey.fixture.ts';
import { Survey } from '../../src/survey/survey.ts';
import { bench, printReport, requireInput } from '../support/benchmark.ts';
import {
  addCorrectiveClick,
  computeGroundIou,
  countDrawingActions,
  createBoxPrompt,
  TARGET_IOU,
} from '../support/simulated-user.ts';

const MIN_BUILDING_M2 = 8;
const MIN_CLICKED_M2 = 20;
const MAX_PROMPT_STEPS = 3;
const GRID_PAGE_SIZE = 12;

const computeMean = (values) => computeSum(values) / values.length;

/** A GeoJSON file's polygons in ground metres, clipped to the image, because labels continue beyond its edge. */
function readGroundPolygons(path, image) {
  const { crs, crsToGround } = image.placement;
  const footprint = transformRings(crsToGround, [getFootprint(image)]);
  const toCrs = createReprojection(LON_LAT, crs);
  return JSON.parse(readFileSync(path, 'utf8'))
    .features.flatMap(({ geometry }) => (geometry.type === 'Polygon' ? [geometry.coordinates] : geometry.coordinates))
    .flatMap((rings) => repairPolygon(transformRings(crsToGround, mapPoints(fromClosedRings(rings), toCrs))))
    .flatMap((polygon) => intersect([polygon], [footprint]));
}

const isOutlined = (survey, label) =>
  findShownOverlaps(survey, 'buildings', [label]).some(({ ground }) => computeGroundIou(ground, label) >= TARGET_IOU);

/** Mean IoU a roof after each click, from a box, and of the detected outline under the first click. */
async function scorePrompts(outliner, survey, labels) {
  const rows = [];
  for (const label of labels) {
    const row = {};
    let [prompt, outline, best] = [{ clicks: [] }, undefined, 0];
    for (let step = 1; step <= MAX_PROMPT_STEPS; step++) {
      prompt = addCorrectiveClick(prompt, outline, label);
      outline = (await outliner.outline(prompt))?.polygon;
      // A user stops at the best outline, or undoes a click that made it worse.
      best = Math.max(best, computeGroundIou(outline, label));
      row[`within ${step}`] = best;
    }
    const detected = findShapeAt(survey, 'buildings', prompt.clicks[0].position);
    const started = performance.now();
    const boxed = await outliner.outline(createBoxPrompt(label));
    const milliseconds = performance.now() - started;
    const detectedIou = computeGroundIou(detected && survey.toGround(detected.polygon), label);
    rows.push({ detected: detectedIou, ...row, box: computeGroundIou(boxed?.polygon, label), milliseconds });
  }
  const means = Object.keys(rows[0]).map((name) => [name, computeMean(rows.map((row) => row[name]))]);
  return { roofs: rows.length, ...Object.fromEntries(means) };
}

/** Clicks if the preview is right, and otherwise drags a box and corrects it. Draws the roof if that fails too. */
async function correctByPrompts(outliner, { survey, commitEdit }, label) {
  let prompt = addCorrectiveClick({ clicks: [] }, undefined, label);
  if (computeGroundIou((await outliner.outline(prompt))?.polygon, label) < TARGET_IOU) prompt = createBoxPrompt(label);
  let refinedShape = null;
  for (let step = 1; step <= MAX_PROMPT_STEPS; step++) {
    const outline = await outliner.outline(prompt);
    const points = prompt.clicks.filter(({ isPositive }) => isPositive).map(({ position }) => position);
    const edit = outline && takePromptedRoof(survey, BUILDING_TARGET, { ...outline, points, refinedShape });
    if (edit?.put) {
      commitEdit(() => edit);
      refinedShape = survey.get('buildings', edit.put[0].id);
    }
    if (isOutlined(survey, label)) return step;
    prompt = addCorrectiveClick(prompt, refinedShape && survey.toGround(refinedShape.polygon), label);
  }
  commitEdit(setOutline, refinedShape ?? BUILDING_TARGET, label);
  return MAX_PROMPT_STEPS + countDrawingActions(label);
}

async function countActions(outliner, fixture, labels) {
  const { survey } = fixture;
  const buildings = labels.filter((label) => getArea(label) >= MIN_BUILDING_M2);
  const wrong = buildings.filter((label) => !isOutlined(survey, label));
  const drawing = computeSum(buildings.map(countDrawingActions));
  // The queue takes one key for each suggestion, to accept or delete it.
  const queue = survey.buildingCount + computeSum(wrong.map(countDrawingActions));
  let clicks = 0;
  for (let pending = buildings, pass = 0; pending.length > 0 && pass < 3; pass++) {
    for (const label of pending)
      if (!isOutlined(survey, label)) clicks += await correctByPrompts(outliner, fixture, label);
    // A correction can clip a neighbour that was right.
    pending = buildings.filter((label) => !isOutlined(survey, label));
  }
  const unchecked = survey.listShown('buildings').filter(({ status }) => status === 'suggested');
  const isFalse = ({ polygon }) =>
    labels.every((label) => computeGroundIou(survey.toGround(polygon), label) < TARGET_IOU);
  const grid = Math.ceil(unchecked.length / GRID_PAGE_SIZE) + unchecked.filter(isFalse).length;
  const { length } = buildings;
  const unfinished = buildings.filter((label) => !isOutlined(survey, label)).length;
  return {
    buildings: length,
    drawing: drawing / length,
    queue: queue / length,
    'clicks and grid': (clicks + grid) / length,
    unfinished,
  };
}

bench('correcting: click to outline, and actions a building', async ({ rooftrace, outputDirectory }) => {
  const [scores, actions] = [{}, {}];
  for (const path of globSync(
    requireInput('SCENES')
      .split(',')
      .map((directory) => join(directory, '*.tif')),
  )) {
    const ref = { files: [path] };
    const image = await openOrthophoto(ref);
    const labels = readGroundPolygons(path.replace(/tif$/, 'buildings.geojson'), image);
    const detectedPath = join(outputDirectory, `${basename(path)}.geojson`);
    await rooftrace('segment', path, '--model', 'accurate', '-o', detectedPath);
    const fixture = wrapSurvey(new Survey(image.placement.crsToGround));
    const { survey, history } = fixture;
    const toDetection = (ground) => ({ polygon: survey.toCrs(ground), confidence: 1, className: 'building' });
    history.commit(startDetectionRun(survey).add(readGroundPolygons(detectedPath, image).map(toDetection)));

    await using outliner = await createOutliner({ ref, image, device: 'cpu' }, openEmbedder);
    const clicked = labels.filter((label) => getArea(label) >= MIN_CLICKED_M2);
    scores[basename(path)] = await scorePrompts(outliner, survey, clicked);
    actions[basename(path)] = await countActions(outliner, fixture, labels);
  }
  printReport(`Mean IoU of roofs of ${MIN_CLICKED_M2} m² or more`, scores);
  printReport(`Actions a building, to IoU ${TARGET_IOU}`, actions);
});
