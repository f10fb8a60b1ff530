import { computeIou } from '../../geometry/overlay.ts';
import { getBounds, type Polygon } from '../../geometry/polygon.ts';
import { indexShapes } from '../../geometry/polygon-index.ts';
import { isTombstone, type Shape } from '../shape.ts';
import { isPlainSuggestion, isUserDeleted } from './conflicts.ts';
import { isDeepEqual } from './values.ts';

/** A shape as one of the merged surveys has it. */
export interface InputShape {
  readonly shape: Shape;
  readonly inputIndex: number;
}

/** The copies of one building or homestead. */
export type ShapeGroup = readonly InputShape[];

/** Minimum intersection over union at which two outlines without a shared id are the same roof. */
export const MIN_MATCH_IOU = 0.5;

export const listGroupIds = (group: ShapeGroup) =>
  [...new Set(group.flatMap(({ shape }) => [shape.id, ...(shape.aliases ?? [])]))].sort((a, b) => a - b);

/** Most shapes are the same in every input that has them, and then need no register-by-register work. */
export const isUnanimous = ([{ shape: first }, ...others]: ShapeGroup) =>
  !first.conflicts && others.every(({ shape }) => isDeepEqual(shape, first));

/** Joins the shapes that share an id, or an alias from an earlier merge. */
export function groupById(shapes: readonly InputShape[]): ShapeGroup[] {
  const groupsById = new Map<number, ShapeGroup>();
  for (const input of shapes) {
    const linkedGroups = new Set(listGroupIds([input]).map((id) => groupsById.get(id) ?? []));
    const group = [...[...linkedGroups].flat(), input];
    for (const id of listGroupIds(group)) groupsById.set(id, group);
  }
  return [...new Set(groupsById.values())];
}

/**
 * Joins groups one to one, best overlap first: accepted and rejected shapes, and suggestions with typed values. Two
 * shapes that one input holds side by side are never joined. `getShown` gives the shape that a group merges to.
 */
export function groupByOverlap(
  groups: readonly ShapeGroup[],
  inputCount: number,
  getShown: (group: ShapeGroup) => Shape,
  toGround: (polygon: Polygon) => Polygon,
): ShapeGroup[] {
  const nodes = groups.flatMap((group) => {
    const shape = getShown(group);
    // A survey that deleted a shape may have drawn its replacement, so its tombstone does not occupy the match.
    const members = isTombstone(shape) ? group : group.filter((member) => !isUserDeleted(member.shape));
    const inputIndices = new Set(members.map(({ inputIndex }) => inputIndex));
    const isMatchable = shape.status !== 'deleted' && !isPlainSuggestion(shape) && inputIndices.size < inputCount;
    return isMatchable ? [{ shape, polygon: toGround(shape.polygon), cluster: { group, inputIndices } }] : [];
  });
  const findNear = indexShapes(nodes);
  const pairs = nodes.flatMap((a) =>
    findNear(getBounds(a.polygon[0]))
      .filter((b) => a.shape.id < b.shape.id && a.shape.layer === b.shape.layer)
      .filter((b) => a.cluster.inputIndices.isDisjointFrom(b.cluster.inputIndices))
      .map((b) => ({ a, b, iou: computeIou(a.polygon, b.polygon) }))
      .filter(({ iou }) => iou >= MIN_MATCH_IOU),
  );
  const countTombstones = ({ a, b }: (typeof pairs)[number]) => +isTombstone(a.shape) + +isTombstone(b.shape);
  pairs.sort(
    (p, q) =>
      countTombstones(p) - countTombstones(q) ||
      q.iou - p.iou ||
      p.a.shape.id - q.a.shape.id ||
      p.b.shape.id - q.b.shape.id,
  );

  const result = new Set(groups);
  const nodesByCluster = Map.groupBy(nodes, ({ cluster }) => cluster);
  for (const { a, b } of pairs) {
    if (!a.cluster.inputIndices.isDisjointFrom(b.cluster.inputIndices)) continue;
    const cluster = {
      group: [...a.cluster.group, ...b.cluster.group],
      inputIndices: a.cluster.inputIndices.union(b.cluster.inputIndices),
    };
    result.delete(a.cluster.group);
    result.delete(b.cluster.group);
    result.add(cluster.group);
    const members = [a, b].flatMap((node) => nodesByCluster.get(node.cluster) ?? []);
    nodesByCluster.set(cluster, members);
    for (const node of members) node.cluster = cluster;
  }
  return [...result];
}
