import { computeIou } from '../../geometry/overlay.ts';
import { getBounds, type Polygon } from '../../geometry/polygon.ts';
import { indexShapes } from '../../geometry/polygon-index.ts';
import { trimMergedOutline } from '../overlap-rule.ts';
import { isTombstone, type Shape } from '../shape.ts';
import type { Survey } from '../survey.ts';
import { getVersion } from '../versions.ts';
import { advanceVersion } from './candidates.ts';
import { isPlainSuggestion } from './conflicts.ts';
import { isUnanimous, MIN_MATCH_IOU, type ShapeGroup } from './match.ts';
import { isDeepEqual } from './values.ts';

export interface GroupResult {
  readonly group: ShapeGroup;
  readonly shape: Shape;
}

/**
 * Removes the overlaps that merging created, so that no area counts twice. A suggestion is trimmed or dropped by the
 * overlap rule. An accepted shape is only shown so: its whole outline stays in an open conflict. So does a dropped
 * suggestion that has typed values.
 */
export function resolveMergedOverlaps(
  results: readonly GroupResult[],
  { toGround, toCrs }: Pick<Survey, 'toGround' | 'toCrs'>,
  isImported: (group: ShapeGroup) => boolean,
): GroupResult[] {
  // Accepted shapes come first, then the imported and the disputed, then suggestions with typed values, then the
  // other suggestions, by descending confidence.
  const getRank = ({ group, shape }: GroupResult) =>
    shape.status === 'suggested'
      ? (isPlainSuggestion(shape) ? 5 : 3) - (shape.confidence ?? 1)
      : Number(isImported(group) || shape.conflicts?.status !== undefined);
  const comparePriority = (a: GroupResult, b: GroupResult) => getRank(a) - getRank(b) || a.shape.id - b.shape.id;
  const nodes = results.toSorted(comparePriority).map(({ group, shape }, priority) => {
    const isCopy = ({ shape: copy }: ShapeGroup[number]) =>
      isTombstone(copy) === isTombstone(shape) && isDeepEqual(copy.polygon, shape.polygon);
    const inputIndices = new Set(group.filter(isCopy).map(({ inputIndex }) => inputIndex));
    return { group, shape, priority, inputIndices, polygon: toGround(shape.polygon), isPresent: !isTombstone(shape) };
  });
  const findNear = indexShapes(nodes);
  return nodes.flatMap((node) => {
    const { group, shape, polygon } = node;
    if (isTombstone(shape)) return { group, shape };
    // Two outlines that one input holds side by side need no test.
    const neighbours = findNear(getBounds(polygon[0]))
      .filter((other) => other.shape.layer === shape.layer && other.inputIndices.isDisjointFrom(node.inputIndices))
      .sort((a, b) => a.priority - b.priority);
    const obstacles = neighbours.filter((other) => other.isPresent && other.priority < node.priority);
    const isRejected = (other: typeof node) =>
      other.shape.status === 'rejected' && computeIou(other.polygon, polygon) >= MIN_MATCH_IOU;
    const outline =
      isPlainSuggestion(shape) && neighbours.some(isRejected)
        ? undefined
        : trimMergedOutline(
            polygon,
            obstacles.map((other) => other.polygon),
          );
    if (outline === polygon) return { group, shape };
    node.isPresent = outline !== undefined;
    node.polygon = outline ?? polygon;
    if (outline && shape.status === 'suggested' && !shape.conflicts?.polygon)
      return { group, shape: setDerivedOutline(shape, toCrs(outline)) };
    // A suggestion whose copies differ is only hidden, because one of them could survive a second merge on its own.
    if (isPlainSuggestion(shape) && isUnanimous(group)) return [];
    return {
      group,
      shape: outline ? showInstead(shape, 'polygon', toCrs(outline)) : showInstead(shape, 'status', 'deleted'),
    };
  });
}

function setDerivedOutline(shape: Shape, polygon: Polygon): Shape {
  const version = advanceVersion(getVersion(shape.versions, 'polygon', shape.polygon));
  return { ...shape, polygon, versions: { ...shape.versions, polygon: version } };
}

/** Shows `value` under the version of the real one, which moves into a conflict. */
function showInstead<Key extends 'polygon' | 'status'>(shape: Shape, key: Key, value: Shape[Key]): Shape {
  const version = getVersion(shape.versions, key, shape[key]);
  return {
    ...shape,
    [key]: value,
    versions: { ...shape.versions, [key]: version },
    conflicts: { [key]: [{ value: shape[key], version }], ...shape.conflicts },
  };
}
