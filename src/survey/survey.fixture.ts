import { composeAffines, createScaling, createTranslation } from '../geo/affine.ts';
import { createRectangle } from '../geometry/polygon.ts';
import { setAttribute } from './edits/attributes.ts';
import { startDetectionRun } from './edits/suggestions.ts';
import { History } from './history.ts';
import { Survey } from './survey.ts';

// Degrees at 40° N, where an edit computed in CRS units instead of metres would be visibly distorted.
const DEGREES_TO_GROUND = composeAffines(createTranslation(-100, -40), createScaling(85_394, 111_035));

export const BUILDING_TARGET = { layer: 'buildings', className: 'building' };

/** A survey with one suggestion for each box [x, y, width, height, confidence?], in ground metres. */
export function createTestSurvey(...boxes) {
  const fixture = wrapSurvey(new Survey(DEGREES_TO_GROUND));
  fixture.history.commit(startDetectionRun(fixture.survey).add(fixture.createDetections(...boxes)));
  return fixture;
}

/** Test helpers for `survey`. They address shapes by number. */
export function wrapSurvey(survey) {
  const history = new History(survey);
  const getShape = (number, layer = 'buildings') => survey.listAll(layer).find((shape) => shape.number === number);
  const getField = (name) => survey.settings.fields.find((field) => field.name === name);
  return {
    survey,
    history,
    getShape,
    getField,
    getBuildings: (...numbers) => numbers.map((number) => getShape(number)),
    getOutline: (number, layer) => survey.toGround(getShape(number, layer).polygon),
    /** Commits `createEdit(survey, ...args)`. */
    commitEdit: (createEdit, ...args) => history.commit(createEdit(survey, ...args)),
    typeValue: (number, name, text, layer) =>
      history.commit(setAttribute([getShape(number, layer)], getField(name), text)),
    createDetections: (...boxes) =>
      boxes.map((box) => ({
        polygon: survey.toCrs([createRectangle(...box)]),
        confidence: box[4] ?? 0.9,
        className: 'building',
      })),
    /** "number status area" for each shown shape. */
    summarize: (layer = 'buildings') =>
      survey.listShown(layer).map((shape) => `${shape.number} ${shape.status} ${Math.round(survey.getArea(shape))}`),
  };
}

/** Parses "x y, x y". */
export const parsePath = (text) => text.split(',').map((pair) => pair.trim().split(' ').map(Number));
