import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readProject } from '../formats/project/read.ts';
import { writeProject } from '../formats/project/write.ts';
import { getIntersectionArea } from '../geometry/overlay.ts';
import { toJtsGeometry } from '../geometry/validity.fixture.ts';
import { createBlobSource } from '../platform/files.ts';
import { createOrthophoto, generatePixels } from '../raster/image.fixture.ts';
import { getFeatures } from './features.ts';
import { EDITS, planEdit, ROOFS } from './model-based/edits.fixture.ts';
import { isSliver } from './overlap-rule.ts';
import { isTombstone, LAYER_NAMES } from './shape.ts';
import { createTestSurvey } from './survey.fixture.ts';
import { Survey } from './survey.ts';

const step = fc.oneof(
  ...Object.entries(EDITS).map(([name, [, ...arbitraries]]) => fc.tuple(fc.constant(name), ...arbitraries)),
);
const image = { ...createOrthophoto(generatePixels(1, 1, () => {})), id: 'fingerprint' };
const omitLastNumbers = (survey) => ({ ...survey.getContent(), lastNumbers: undefined });

test('any sequence of edits leaves valid shapes without overlaps or slivers, saves and loads unchanged, and undoes exactly', async () => {
  const property = fc.asyncProperty(fc.array(step, { maxLength: 14, size: 'max' }), async (actions) => {
    const { survey, history } = createTestSurvey(...ROOFS);
    for (const [name, ...values] of actions)
      history.commit(planEdit(survey, name, values, () => survey.editCount).edit ?? {});
    expect(survey.buildingCount).toBe(survey.listShown('buildings').length);
    for (const layer of LAYER_NAMES) {
      const shapes = survey.listAll(layer).filter((shape) => !isTombstone(shape));
      expect(shapes.filter(({ polygon }) => !toJtsGeometry(polygon).isValid())).toEqual([]);
      const grounds = shapes.map(({ polygon }) => survey.toGround(polygon));
      expect(grounds.filter((ground) => isSliver(ground, 0.75))).toEqual([]);
      expect(
        Math.max(0, ...grounds.flatMap((a, i) => grounds.slice(0, i).map((b) => getIntersectionArea(a, b)))),
      ).toBeLessThan(0.01);
    }

    const { buildings } = getFeatures(survey, { outline: 'footprint' });
    expect(buildings.filter(({ polygon }) => !toJtsGeometry(polygon).isValid())).toEqual([]);

    const saved = new File([writeProject({ image, content: survey.getContent() })], 'saved.rooftrace');
    expect(new Survey(survey.crsToGround, (await readProject(createBlobSource(saved))).content).getContent()).toEqual(
      survey.getContent(),
    );

    const final = survey.getContent();
    while (history.canUndo) history.undo();
    expect([omitLastNumbers(survey), survey.buildingCount]).toEqual([
      omitLastNumbers(new Survey(survey.crsToGround)),
      0,
    ]);
    while (history.canRedo) history.redo();
    expect(survey.getContent()).toEqual(final);
  });
  await fc.assert(property, { seed: 1, numRuns: Number(process.env.RUNS ?? 250) });
});
