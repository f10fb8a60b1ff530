import * as fc from 'fast-check';
import { CONTACT_TOLERANCE_METRES } from '../../geometry/offset-edges.ts';
import { bufferPolyline, offsetPolygons, repairPolygon } from '../../geometry/overlay.ts';
import { createRectangle } from '../../geometry/polygon.ts';
import { SHARED_WALL_GAP } from '../../geometry/square-walls.ts';
import { setAttribute, setClass } from '../edits/attributes.ts';
import { setCells } from '../edits/cells.ts';
import { HOMESTEAD_TARGET } from '../edits/geometry-edit.ts';
import { createHomestead, moveBuilding } from '../edits/homestead.ts';
import { importLabels } from '../edits/importing.ts';
import { setEaveWidth, setFloor } from '../edits/measurements.ts';
import { assignCodes, renumberShapes, sortFromNorthWest } from '../edits/numbering.ts';
import { proposeHomesteads } from '../edits/propose-homesteads.ts';
import * as reshaping from '../edits/reshaping.ts';
import { acceptShapes, deleteShapes, markReviewed, markUnreviewed } from '../edits/reviewing.ts';
import { removeClass, removeField, renameClass, updateFields } from '../edits/schema.ts';
import { eraseStroke, paintStroke } from '../edits/strokes.ts';
import { applyChineseTemplate } from '../edits/template.ts';
import { applyOutlines, planEdgeMove, planVertexMove } from '../edits/topology.ts';
import { moveShapes, pasteShapes } from '../edits/transforms.ts';
import { listWalls, setWallLength } from '../edits/wall-length.ts';
import { FIELD_TYPES } from '../fields.ts';
import { findHomestead } from '../homesteads.ts';
import { findShownOverlaps } from '../queries.ts';
import { BUILDING_TARGET } from '../survey.fixture.ts';

// Every edit that a user can make. To test another one, add an entry to EDITS.
//
// An entry is [run, ...arbitraries]. `run(context, ...values)` returns the edit and what the user asked for:
//   edit         the Edit, or undefined if it does not apply
//   reshaped     shapes whose outlines the user is changing, which may therefore shrink
//   deleted      shapes that the user is deleting, with their values
//   overwritten  typed values that the user is replacing or clearing
//   added        typed values that must be in the survey afterwards
//   renumbers    true if the user is changing numbers
// Anything else that is lost fails the test. `context.createValue(fieldType)` gives a unique text to type.

/** Two rows of three roofs. Two pairs share a wall. */
export const ROOFS = [0, 10, 24].flatMap((x) => [0, 12].map((y) => [x, y, 10, 8]));

const point = fc.tuple(fc.nat(3500), fc.nat(2100)).map(([x, y]) => [x / 101, y / 103]);
const createPath = (minLength, maxLength) => fc.array(point, { minLength, maxLength });
const offset = fc.constantFrom(0, 0, -1.5, -0.24, 0.4, 3);
const roofOutline = fc
  .tuple(fc.constantFrom(...ROOFS), offset, offset, offset)
  .map(([[x, y, width, height], dx, dy, growth]) => [createRectangle(x + dx, y + dy, width + growth, height)]);
const box = fc
  .tuple(point, fc.constantFrom(4, 14, 30), fc.constantFrom(4, 9, 18))
  .map(([[x, y], width, height]) => [createRectangle(x - width / 2, y - height / 2, width, height)]);
const ring = createPath(3, 6).map((points) => [points]);
const outline = fc.oneof(roofOutline, roofOutline, box);
const stroke = fc.record({ path: createPath(1, 3), radius: fc.constantFrom(0.3, 1.5) });
const target = fc.constantFrom(BUILDING_TARGET, BUILDING_TARGET, BUILDING_TARGET, HOMESTEAD_TARGET);

const findShapes = (survey, polygons, layer = 'buildings') =>
  findShownOverlaps(survey, layer, polygons).map(({ shape }) => shape);

/** An edit of the `count` buildings that a random outline overlaps most. */
const onSelection = (count, run, ...arbitraries) => [
  (context, ground, ...values) => {
    const shapes = findShapes(context.survey, [ground]).slice(0, count);
    return shapes.length > 0 ? run(context, shapes, ...values) : {};
  },
  outline,
  ...arbitraries,
];

const reshapeSelection = (count, createEdit, ...arbitraries) =>
  onSelection(
    count,
    ({ survey }, shapes, ...values) => ({ edit: createEdit(survey, shapes, ...values), reshaped: shapes }),
    ...arbitraries,
  );

/** An edit of a random wall of the building or homestead that a random outline overlaps most. */
const onWall = (createEdit, ...arbitraries) => [
  ({ survey }, { layer }, ground, wallIndex, ...values) => {
    const [shape] = findShapes(survey, [ground], layer);
    if (!shape) return {};
    const walls = listWalls(survey, shape);
    const edit = createEdit(survey, walls[wallIndex % walls.length], ...values);
    // Neighbours that share the wall follow it.
    const surroundings = offsetPolygons([survey.toGround(shape.polygon)], 2 * CONTACT_TOLERANCE_METRES);
    return { edit, reshaped: findShapes(survey, surroundings, layer) };
  },
  target,
  outline,
  fc.nat(11),
  ...arbitraries,
];

const changeSetting = (key, arbitrary) => [(_, value) => ({ edit: { settings: { [key]: value } } }), arbitrary];

/** Falls back to the first field if that one was removed. */
const getField = ({ settings: { fields } }, fieldId) => fields.find(({ id }) => id === fieldId) ?? fields[0];

const listFieldValues = (shapes, field) => shapes.map(({ attributes }) => attributes[field.name]);

const typeValue = onSelection(
  1,
  ({ survey, createValue }, shapes, fieldId, isCleared) => {
    const field = getField(survey, fieldId);
    const text = isCleared ? '' : createValue(field.type);
    return { edit: setAttribute(shapes, field, text), overwritten: listFieldValues(shapes, field), added: [text] };
  },
  fc.constantFrom('owner', 'owner', 'note', 'storeys'),
  fc.constantFrom(false, false, false, true),
);

export const EDITS = {
  typeValue,
  // A second entry doubles its frequency.
  typeAnotherValue: typeValue,
  draw: [
    ({ survey }, drawTarget, ground) => ({
      edit: reshaping.setOutline(survey, drawTarget, ground),
      reshaped: findShapes(survey, repairPolygon(ground), drawTarget.layer),
    }),
    target,
    fc.oneof(outline, outline, ring),
  ],
  paint: [({ survey }, ...values) => ({ edit: paintStroke(survey, ...values) }), target, stroke],
  erase: [
    ({ survey }, drawTarget, { path, radius }) => ({
      edit: eraseStroke(survey, drawTarget, { path, radius }),
      reshaped: findShapes(survey, bufferPolyline(path, radius), drawTarget.layer),
    }),
    target,
    stroke,
  ],
  cut: [
    ({ survey }, points) => ({
      edit: reshaping.cutShapes(survey, 'buildings', repairPolygon([points])),
      reshaped: findShapes(survey, repairPolygon([points])),
    }),
    createPath(3, 4),
  ],
  split: [
    ({ survey }, path) => ({
      edit: reshaping.splitShapes(survey, 'buildings', path),
      reshaped: findShapes(survey, bufferPolyline(path, 0.5)),
    }),
    createPath(2, 3),
  ],
  redraw: reshapeSelection(1, (survey, [shape], ground) => reshaping.setOutline(survey, shape, ground), roofOutline),
  move: reshapeSelection(
    2,
    (survey, shapes, dx, dy) => moveShapes(survey, shapes, ([x, y]) => [x + dx, y + dy]),
    offset,
    offset,
  ),
  offset: reshapeSelection(2, reshaping.offsetShapes, fc.constantFrom(-1, 0.3, 2)),
  square: onSelection(2, ({ survey }, shapes) => {
    // A shared wall is squared in the neighbour too.
    const surroundings = offsetPolygons(
      shapes.map(({ polygon }) => survey.toGround(polygon)),
      SHARED_WALL_GAP,
    );
    return { edit: reshaping.squareShapes(survey, shapes), reshaped: findShapes(survey, surroundings) };
  }),
  simplify: reshapeSelection(2, reshaping.simplifyShapes),
  join: reshapeSelection(2, reshaping.joinShapes),
  createHomestead: onSelection(2, ({ survey }, shapes) => ({ edit: createHomestead(survey, shapes) })),
  proposeHomesteads: [({ survey }) => ({ edit: proposeHomesteads(survey) })],
  moveBuilding: onSelection(
    1,
    ({ survey }, [building], index) => {
      const homesteads = survey.listShown('homesteads');
      const homestead = homesteads[index % homesteads.length];
      const previous = findHomestead(survey, building);
      return homestead ? { edit: moveBuilding(survey, building, homestead), reshaped: previous && [previous] } : {};
    },
    fc.nat(5),
  ),
  dragWall: onWall((survey, wall, position) => applyOutlines(survey, planEdgeMove(survey, wall, position)), point),
  dragCorner: onWall(
    (survey, wall, position, isInserted) =>
      applyOutlines(survey, planVertexMove(survey, wall, position, { isInserted })),
    point,
    fc.boolean(),
  ),
  setWallLength: onWall(setWallLength, fc.constantFrom(0.5, 4, 12.34)),
  setEaveWidth: onWall(
    (survey, wall, width) => setEaveWidth(survey, wall.shape, wall.roofEdge, width),
    fc.constantFrom(0, 0.6, 4),
  ),
  setDefaultEaveWidth: changeSetting('eaveWidth', fc.constantFrom(0, 0.3, 2)),
  setFloor: onSelection(
    1,
    ({ survey }, [shape], halfArea) => ({
      edit: setFloor(survey, { ...shape, floors: [{ area: 30, halfArea: 0 }] }, 0, { halfArea }),
    }),
    fc.nat(20),
  ),
  reshape: [
    ({ survey }, path) => ({
      edit: reshaping.reshapeByLine(survey, 'buildings', path),
      reshaped: findShapes(survey, bufferPolyline(path, 0.5)),
    }),
    createPath(2, 4),
  ],
  rotate: reshapeSelection(2, (survey, shapes) =>
    moveShapes(survey, shapes, ([x, y]) => [0.8 * x - 0.6 * y + 9, 0.6 * x + 0.8 * y - 8]),
  ),
  paste: onSelection(2, ({ survey }, shapes, centre) => ({ edit: pasteShapes(survey, shapes, centre) }), point),
  renumber: onSelection(
    3,
    ({ survey }, shapes, start) => ({
      edit: renumberShapes(survey, sortFromNorthWest(survey, shapes), start),
      renumbers: true,
    }),
    fc.integer({ min: 1, max: 9 }),
  ),
  fillDown: onSelection(3, ({ survey, createValue }, shapes) => {
    const [property] = survey.settings.fields;
    const text = createValue(property.type);
    const edit = setCells(
      survey,
      shapes.map((shape) => ({ shape, property, text })),
    );
    return { edit, overwritten: listFieldValues(shapes, property), added: [text] };
  }),
  applyTemplate: [({ survey }) => ({ edit: applyChineseTemplate(survey) })],
  accept: onSelection(3, ({ survey }, shapes) => ({ edit: acceptShapes(survey, shapes) })),
  delete: onSelection(1, (_, shapes) => ({ edit: deleteShapes(shapes), deleted: shapes })),
  setClass: onSelection(1, ({ survey }, shapes) => ({ edit: setClass(shapes, survey.settings.classes.at(-1).name) })),
  renameClass: [
    ({ survey, createValue }) => ({ edit: renameClass(survey, survey.settings.classes[0].name, createValue()) }),
  ],
  renameField: [
    ({ survey, createValue }) => ({
      edit: updateFields(survey, [{ ...survey.settings.fields[0], name: createValue() }]),
    }),
  ],
  changeFieldType: [
    ({ survey }, fieldId, type) => ({ edit: updateFields(survey, [{ ...getField(survey, fieldId), type }]) }),
    fc.constantFrom('note', 'storeys'),
    fc.constantFrom(...FIELD_TYPES),
  ],
  removeField: [
    ({ survey }) => {
      const field = survey.settings.fields.find(({ id }) => id === 'note');
      const overwritten = field && listFieldValues(survey.getContent().shapes, field);
      return { edit: field && removeField(survey, field.name), overwritten };
    },
  ],
  removeClass: [
    ({ survey }, index) => {
      const { classes } = survey.settings;
      return { edit: classes.length > 1 ? removeClass(survey, classes.at(index).name) : undefined };
    },
    fc.constantFrom(0, -1),
  ],
  assignCodes: onSelection(
    3,
    ({ survey, createValue }, shapes, isPerHomestead) => {
      const field = getField(survey, 'note');
      const pattern = `${createValue()}-${isPerHomestead ? '{homestead}-' : ''}##`;
      const edit = assignCodes(survey, shapes, { field, pattern, start: 1, isPerHomestead });
      const coded = edit.put.map(({ layer, id }) => survey.get(layer, id));
      return { edit, overwritten: listFieldValues(coded, field), added: listFieldValues(edit.put, field) };
    },
    fc.boolean(),
  ),
  sweep: [({ survey }, cell) => ({ edit: markReviewed(survey, [cell]) }), box],
  unsweep: [({ survey }, cell) => ({ edit: markUnreviewed(survey, cell) }), box],
  setWorkArea: [
    ({ survey }, ground) => ({ edit: { settings: { workArea: ground ? [survey.toCrs(ground)] : [] } } }),
    fc.option(box, { freq: 2 }),
  ],
  setMinConfidence: changeSetting('minConfidence', fc.constantFrom(null, 0.7, 0.9)),
  setMinArea: changeSetting('minArea', fc.constantFrom(0, 75)),
  import: [
    ({ survey, createValue }, ground, id, isSuggestion) => {
      const attributes = { id, note: createValue(), ...(isSuggestion && { status: 'suggested', confidence: 0.8 }) };
      return { edit: importLabels(survey, [{ polygon: survey.toCrs(ground), attributes }]), added: [attributes.note] };
    },
    outline,
    fc.integer({ min: 1, max: 9 }),
    fc.boolean(),
  ],
};

/** Runs the entry `name`. An edit whose text is invalid for its field's type is refused, and changes nothing. */
export function planEdit(survey, name, values, getUniqueNumber) {
  const createValue = (fieldType) => `${['integer', 'decimal'].includes(fieldType) ? '' : '值'}${getUniqueNumber()}`;
  try {
    return EDITS[name][0]({ survey, createValue }, ...values);
  } catch (error) {
    if (error.code?.startsWith('field.invalid.')) return {};
    throw error;
  }
}
