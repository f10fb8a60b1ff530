import type { LabelError } from '../../formats/dataset/label-errors.ts';
import { transformRings } from '../../geo/affine.ts';
import { computeSum } from '../../geometry/numbers.ts';
import { getArea, type Polygon } from '../../geometry/polygon.ts';
import { isBuildingClassName } from '../../platform/class-names.ts';
import type { Edit } from '../../survey/edit.ts';
import { createGeometryEdit } from '../../survey/edits/geometry-edit.ts';
import { deleteShapes } from '../../survey/edits/reviewing.ts';
import { findOverlappingShapes } from '../../survey/queries.ts';
import type { Shape } from '../../survey/shape.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** A label error that the tile still has. Outlines are in the image's CRS. */
export interface LabelFix {
  readonly kind: LabelError['kind'];
  readonly shape?: Shape;
  readonly prediction?: Polygon;
}

/** A label is unchanged if its overlap with a shape is this fraction of the larger of the two. */
const UNCHANGED_FRACTION = 0.97;

/** Derived from the survey, so an error closes when it is corrected by any means, and reopens on undo. */
export function listLabelFixes(
  { survey, image }: Pick<Workspace, 'survey' | 'image'>,
  errors: readonly LabelError[],
): LabelFix[] {
  const toCrs = (polygon: Polygon) => transformRings(image.placement.pixelToCrs, polygon);
  return errors.flatMap(({ kind, label, prediction }) => {
    const ground = survey.toGround(toCrs((label ?? prediction) as Polygon));
    const overlaps = findOverlappingShapes(survey, 'buildings', [ground]).filter(
      ({ shape }) => shape.status === 'accepted',
    );
    const fix = { kind, prediction: prediction && toCrs(prediction) };
    if (!label) {
      const isLabelled = ({ className }: Shape) =>
        className === survey.settings.classes[0].name || isBuildingClassName(className);
      const labelledArea = computeSum(overlaps.filter(({ shape }) => isLabelled(shape)).map((one) => one.overlapArea));
      return labelledArea < getArea(ground) / 2 ? fix : [];
    }
    const [best] = overlaps;
    const isUnchanged = best && best.overlapArea > UNCHANGED_FRACTION * Math.max(getArea(ground), getArea(best.ground));
    return isUnchanged ? { ...fix, shape: best.shape } : [];
  });
}

/** Takes the model's view: adds its outline, moves the label to it, or deletes a label under which it sees no roof. */
export function createFixEdit({ survey }: Pick<Workspace, 'survey'>, { shape, prediction }: LabelFix): Edit {
  if (!prediction) return deleteShapes(shape ? [shape] : []);
  const target = shape ?? { layer: 'buildings', className: survey.settings.classes[0].name };
  return createGeometryEdit(survey, [{ target, pieces: [survey.toGround(prediction)] }]);
}
