import { closeGaps } from '../../geometry/closing.ts';
import { subtract } from '../../geometry/overlay.ts';
import type { Polygon } from '../../geometry/polygon.ts';
import { createMessage, type Message } from '../../i18n/catalog.ts';
import type { Edit } from '../../survey/edit.ts';
import { createGeometryEdit } from '../../survey/edits/geometry-edit.ts';
import { createHomestead } from '../../survey/edits/homestead.ts';
import { acceptShapes, deleteShapes } from '../../survey/edits/reviewing.ts';
import { getFootprint } from '../../survey/footprint.ts';
import { hasTypedValues, type Shape } from '../../survey/shape.ts';
import type { Survey } from '../../survey/survey.ts';
import type { Issue } from './issue.ts';

export interface Fix {
  readonly label: Message;
  createEdit(): Edit;
}

/** Closes the hairline between two polygons that share an edge, in metres. */
const SEAM_WIDTH = 0.02;

/** The one plain correction of an issue, if there is one. */
export function findFix(survey: Survey, issue: Issue): Fix | undefined {
  const shapes = issue.shapes.flatMap(({ layer, id }) => survey.get(layer, id) ?? []).filter(survey.isShown);
  if (shapes.length < issue.shapes.length) return undefined;
  const [first, second] = shapes;
  const getOutline = ({ polygon }: Shape) => survey.toGround(polygon);
  const createReshapeFix = (code: 'fix.trim' | 'fix.extend', target: Shape, getPieces: () => Polygon[]): Fix => ({
    label: createMessage(code, { layer: target.layer, number: String(target.number) }),
    createEdit: () => createGeometryEdit(survey, [{ target, pieces: getPieces(), keepsStatus: true }]),
  });
  const createExtendFix = (target: Shape, addition: Polygon) =>
    createReshapeFix('fix.extend', target, () => closeGaps([getOutline(target), addition], SEAM_WIDTH).slice(0, 1));

  switch (issue.kind) {
    case 'overlap': {
      // A suggestion yields to an accepted shape, and otherwise the larger shape loses the smaller fraction.
      const isSuggestion = ({ status }: Shape) => Number(status === 'suggested');
      const [trimmed, kept] = shapes.sort(
        (a, b) => isSuggestion(b) - isSuggestion(a) || survey.getArea(b) - survey.getArea(a),
      );
      return createReshapeFix('fix.trim', trimmed, () => subtract([getOutline(trimmed)], [getOutline(kept)]));
    }
    case 'gap':
      return createExtendFix(second, survey.toGround(issue.location));
    case 'boundaryThroughRoof':
      return createExtendFix(second, getFootprint(survey, first) ?? getOutline(first));
    case 'sliver':
      return hasTypedValues(first)
        ? undefined
        : { label: createMessage('fix.delete'), createEdit: () => deleteShapes(shapes) };
    case 'noHomestead':
      return { label: createMessage('fix.createHomestead'), createEdit: () => createHomestead(survey, shapes) };
    case 'unchecked':
      return { label: createMessage('fix.accept'), createEdit: () => acceptShapes(survey, shapes) };
    default:
      return undefined;
  }
}

/** Waives an issue, or reopens it if `reason` is undefined. */
export function setWaiver({ settings }: Survey, { key }: Issue, reason: string | undefined): Edit {
  const others = settings.waivers.filter((waiver) => waiver.key !== key);
  return { settings: { waivers: reason === undefined ? others : [...others, { key, reason }] } };
}
