import { bufferPolyline, subtract } from '../../geometry/overlay.ts';
import { getArea, type Point } from '../../geometry/polygon.ts';
import type { Edit } from '../edit.ts';
import { findOverlappingShapes, findShownOverlaps } from '../queries.ts';
import type { Survey } from '../survey.ts';
import { combineAttributes } from './attributes.ts';
import { createGeometryEdit, type DrawTarget } from './geometry-edit.ts';
import { cutShapes } from './reshaping.ts';

/** In ground metres. */
export interface Stroke {
  readonly path: readonly Point[];
  readonly radius: number;
}

const CENTRELINE_RADIUS_METRES = 0.01;

/** Joins the shapes that the stroke's centreline crosses, or else extends the one it overlaps most, or creates one. */
export function paintStroke(survey: Survey, target: DrawTarget, { path, radius }: Stroke): Edit {
  const stroke = bufferPolyline(path, radius);
  const overlaps = findShownOverlaps(survey, target.layer, stroke);
  const centreline = bufferPolyline(path, CENTRELINE_RADIUS_METRES);
  const crossedShapes = new Set(findOverlappingShapes(survey, target.layer, centreline, 0).map(({ shape }) => shape));
  const crossed = overlaps.filter(({ shape }) => crossedShapes.has(shape));
  const joined = crossed.length > 0 ? crossed : overlaps.slice(0, 1);
  const obstacles = overlaps.filter((overlap) => !joined.includes(overlap)).map(({ ground }) => ground);
  const pieces = subtract([...joined.map(({ ground }) => ground), ...stroke], obstacles);
  const shapes = joined.sort((a, b) => getArea(b.ground) - getArea(a.ground)).map(({ shape }) => shape);
  const change = { target: shapes.length > 0 ? combineAttributes(shapes) : target, pieces };
  return createGeometryEdit(survey, [change], shapes.slice(1));
}

export const eraseStroke = (survey: Survey, { layer }: DrawTarget, { path, radius }: Stroke) =>
  cutShapes(survey, layer, bufferPolyline(path, radius));
