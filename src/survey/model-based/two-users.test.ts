import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readProject } from '../../formats/project/read.ts';
import { writeProject } from '../../formats/project/write.ts';
import { getCoveredArea, getIntersectionArea } from '../../geometry/overlay.ts';
import { createRectangle, getArea } from '../../geometry/polygon.ts';
import { createBlobSource } from '../../platform/files.ts';
import { createOrthophoto, generatePixels } from '../../raster/image.fixture.ts';
import { startDetectionRun } from '../edits/suggestions.ts';
import { getUnderlyingStatus, isDeletion, listConflictingShapes, listConflicts } from '../merge/conflicts.ts';
import { createMergeEdit } from '../merge/edits.ts';
import { mergeSurveys } from '../merge/merge.ts';
import { resolveConflict } from '../merge/resolve.ts';
import { isTombstone } from '../shape.ts';
import { createTestSurvey, wrapSurvey } from '../survey.fixture.ts';
import { Survey } from '../survey.ts';
import { EDITS, planEdit, ROOFS } from './edits.fixture.ts';
import * as invariants from './invariants.fixture.ts';

const { collectValues, observeSurvey } = invariants;
const { crsToGround } = createTestSurvey().survey;
const image = { ...createOrthophoto(generatePixels(1, 1, () => {})), id: 'fingerprint' };

function openSurvey(world, content) {
  const survey = new Survey(crsToGround, content, `replica${world.replicaCount++}`);
  return { ...wrapSurvey(survey), undoStates: [] };
}

/** Undo keeps the numbers that were given out. */
const getUndoableState = (survey) => ({ ...survey.getContent(), lastNumbers: undefined });

const listOutlines = (observed) => new Set(observed.flatMap(({ outlines }) => outlines.map(String)));

/** Records what a user's own action removed or replaced. A later merge may remove the same from the other survey. */
function releaseMissing(world, before, after) {
  world.releasedValues = world.releasedValues.union(collectValues(before).difference(collectValues(after)));
  world.releasedOutlines = world.releasedOutlines.union(listOutlines(before).difference(listOutlines(after)));
}

function commitEdit(world, user, { edit, reshaped = [], deleted = [], overwritten = [], added = [], renumbers }) {
  if (!edit) return;
  const before = observeSurvey(user.survey);
  user.history.commit(edit);
  const after = observeSurvey(user.survey);
  // The app asks before it commits an edit that swallows a shape with typed values.
  const deletedIds = new Set([...deleted, ...(edit.swallowed ?? [])].map(({ id }) => id));
  const deletedValues = collectValues(before.filter(({ shape }) => deletedIds.has(shape.id)));
  const releasedValues = deletedValues.union(new Set(invariants.splitValues(overwritten)));
  invariants.expectValuesKept(
    collectValues(before).union(new Set(invariants.splitValues(added))),
    after,
    releasedValues,
  );
  if (!renumbers) invariants.expectNumbersKept(before, after);
  const changedIds = deletedIds.union(new Set(reshaped.map(({ id }) => id)));
  invariants.expectGroundKept(
    before.filter(({ shape }) => !changedIds.has(shape.id)),
    after,
  );
  releaseMissing(world, before, after);
}

function mergeContent(world, user, content) {
  const own = user.survey.getContent();
  const before = [own, content].flatMap((input) => observeSurvey(new Survey(crsToGround, input)));
  user.commitEdit(createMergeEdit, content);
  const merged = user.survey.getContent();
  const after = observeSurvey(user.survey);
  invariants.expectValuesKept(collectValues(before), after, world.releasedValues);
  const deletions = merged.shapes.filter(isTombstone).map(({ polygon }) => user.survey.toGround(polygon));
  const decidedIds = new Set(
    merged.shapes.filter(({ status }) => status !== 'suggested').flatMap(({ id, aliases = [] }) => [id, ...aliases]),
  );
  const isReleased = ({ shape, outline, outlines }) =>
    outlines.some((side) => world.releasedOutlines.has(String(side))) ||
    // Another detection of a roof follows the user's decision on that roof.
    (getUnderlyingStatus(shape) === 'suggested' &&
      (deletions.some((deletion) => getIntersectionArea(deletion, outline) > 0) || decidedIds.has(shape.id)));
  invariants.expectGroundKept(
    before.filter((observed) => !isReleased(observed)),
    after,
  );
  // A user's later edit of a trimmed suggestion also replaces the untrimmed outline.
  const suggestions = before.filter(({ shape }) => shape.status === 'suggested');
  world.releasedOutlines = world.releasedOutlines.union(listOutlines(suggestions).difference(listOutlines(after)));
  expect(mergeSurveys(crsToGround, [content, own]).content, 'the other order').toEqual(merged);
  for (const input of [own, content])
    expect(mergeSurveys(crsToGround, [merged, input]).content, 'again').toEqual(merged);
}

/** Each model sees every roof, with its own offset and confidences. */
function detect(world, user, modelIndex) {
  const before = observeSurvey(user.survey);
  const run = startDetectionRun(user.survey);
  const boxes = ROOFS.map(([x, y, width, height], i) => [
    x + 0.3 * modelIndex,
    y,
    width + 0.2 * modelIndex,
    height,
    0.6 + ((i + 2 * modelIndex) % 6) / 15,
  ]);
  for (const batch of [boxes.slice(0, 3), boxes.slice(3)])
    user.history.commit(run.add(user.createDetections(...batch)), run);
  user.history.commit(run.finish(), run);
  const after = observeSurvey(user.survey);
  invariants.expectValuesKept(collectValues(before), after, new Set());
  const wasDeleted = ({ outline }) => user.survey.findNear('buildings', [outline]).some(isTombstone);
  // An edit can drag a suggestion off its roof, and the model then refutes it.
  const roofs = boxes.map((box) => [createRectangle(...box)]);
  const isOnRoof = ({ outline }) =>
    getCoveredArea(outline, roofs) >= invariants.MIN_COVERED_FRACTION * getArea(outline);
  invariants.expectGroundKept(
    before.filter((observed) => observed.shape.status !== 'suggested' || (isOnRoof(observed) && !wasDeleted(observed))),
    after,
  );
  releaseMissing(world, before, after);
}

function settleConflict(world, user, conflictIndex, sideIndex) {
  const { survey } = user;
  const conflicts = listConflictingShapes(survey.getContent()).flatMap((shape) =>
    listConflicts(shape, survey.settings).map((conflict) => ({ shape, ...conflict })),
  );
  if (conflicts.length === 0) return;
  const { shape, key, candidates, shownValue } = conflicts[conflictIndex % conflicts.length];
  const sides = [shownValue, ...candidates.map(({ value }) => value)];
  const value = sides[sideIndex % sides.length];
  commitEdit(world, user, {
    edit: resolveConflict(survey, shape, key, value),
    reshaped: key === 'polygon' ? [shape] : [],
    deleted: key === 'status' && isDeletion(value) ? [shape] : [],
    overwritten: key.startsWith('attribute:') ? sides.filter((side) => side !== value) : [],
  });
  const openKeys = listConflicts(survey.get(shape.layer, shape.id), survey.settings).map((conflict) => conflict.key);
  expect(openKeys).not.toContain(key);
  world.settledCount++;
}

function undo(world, user) {
  if (!user.history.canUndo) return;
  const before = observeSurvey(user.survey);
  const state = getUndoableState(user.survey);
  user.history.undo();
  user.history.redo();
  expect(getUndoableState(user.survey)).toEqual(state);
  user.history.undo();
  expect(getUndoableState(user.survey)).toEqual(user.undoStates.pop());
  releaseMissing(world, before, observeSurvey(user.survey));
}

/** Also keeps the file, so that a later step can merge an old one. */
async function reload(world, user) {
  const file = new File([writeProject({ image, content: user.survey.getContent() })], 'saved.rooftrace');
  const { content } = await readProject(createBlobSource(file));
  expect(content).toEqual(user.survey.getContent());
  world.savedContents.push(content);
  world.users[world.users.indexOf(user)] = openSurvey(world, content);
}

const OPERATIONS = {
  detect: [detect, fc.nat(2)],
  merge: [(world, user) => mergeContent(world, user, world.users.find((other) => other !== user).survey.getContent())],
  mergeOldFile: [
    (world, user, index) => mergeContent(world, user, world.savedContents[index % world.savedContents.length]),
    fc.nat(5),
  ],
  settleConflict: [settleConflict, fc.nat(5), fc.nat(5)],
  undo: [undo],
  reload: [reload],
};

const createStep = ([name, [, ...arbitraries]]) => fc.tuple(fc.nat(1), fc.constant(name), ...arbitraries);
const editStep = fc.oneof(...Object.entries(EDITS).map(createStep));
const operationStep = fc.oneof(...Object.entries(OPERATIONS).map(createStep));

async function runStep(world, [userIndex, name, ...values]) {
  const user = world.users[userIndex];
  const state = getUndoableState(user.survey);
  let commitCount = 0;
  const unsubscribe = user.survey.subscribe(() => commitCount++);
  if (name in EDITS)
    commitEdit(
      world,
      user,
      planEdit(user.survey, name, values, () => ++world.valueCount),
    );
  else await OPERATIONS[name][0](world, user, ...values);
  unsubscribe();
  if (commitCount > 0 && name !== 'undo') user.undoStates.push(state);
  const observed = observeSurvey(user.survey);
  invariants.expectNoOverlaps(observed);
  invariants.expectUniqueNumbers(observed);
  invariants.expectNamesDefined(observed, user.survey.settings);
}

test('two users lose no value, outline or roof in any sequence of operations', { timeout: 600_000 }, async () => {
  let settledCount = 0;
  // Shrinking only removes steps, because shrinking their coordinates takes minutes.
  const step = fc.noShrink(fc.oneof({ arbitrary: editStep, weight: 3 }, { arbitrary: operationStep, weight: 2 }));
  const steps = fc.array(step, { maxLength: 40, size: 'max' });
  const property = fc.asyncProperty(fc.boolean(), steps, async (hasSharedIds, sequence) => {
    const world = {
      replicaCount: 0,
      valueCount: 0,
      settledCount: 0,
      releasedValues: new Set(),
      releasedOutlines: new Set(),
    };
    const origin = openSurvey(world);
    detect(world, origin, 0);
    world.savedContents = [origin.survey.getContent()];
    world.users = [
      openSurvey(world, world.savedContents[0]),
      openSurvey(world, hasSharedIds ? world.savedContents[0] : undefined),
    ];
    for (const step of [...sequence, [0, 'merge'], [0, 'settleConflict', 0, 1], [1, 'merge']])
      await runStep(world, step);
    settledCount += world.settledCount;
  });
  await fc.assert(property, { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 100) });
  expect(settledCount).toBeGreaterThan(10);
});
