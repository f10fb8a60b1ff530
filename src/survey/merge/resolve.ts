import { resolveDefinitions } from '../definitions.ts';
import type { Edit } from '../edit.ts';
import { createGeometryEdit } from '../edits/geometry-edit.ts';
import { getShapeRegisters, setShapeRegisters } from '../registers.ts';
import { isTombstone, omitProperties, type Shape } from '../shape.ts';
import { stampEdit } from '../stamp.ts';
import type { Survey } from '../survey.ts';
import { joinVersions } from '../versions.ts';
import { joinCandidateVersions } from './candidates.ts';
import { listConflicts, readCandidates } from './conflicts.ts';
import { isDeepEqual } from './values.ts';

/**
 * Sets one register of `shape` to `value`, with a version that supersedes every side of its conflict. Neighbours give
 * way to an outline that the shape did not show. The shape's other conflicts stay open.
 */
export function resolveConflict(survey: Survey, shape: Shape, key: string, value: unknown): Edit {
  const { settings } = survey;
  const registers = new Map(getShapeRegisters(shape, settings));
  const isChanged = !isDeepEqual(registers.get(key), value);
  if (value === undefined) registers.delete(key);
  else registers.set(key, value);
  const openKeys = listConflicts(shape, settings)
    .map((conflict) => conflict.key)
    .filter((other) => other !== key);
  // Settling a conflict reviews a suggestion.
  if (registers.get('status') === 'suggested' && !openKeys.includes('status')) registers.set('status', 'accepted');
  const chosen = setShapeRegisters(shape, registers, settings);

  const needsGround = isChanged && (key === 'polygon' || key === 'status') && !isTombstone(chosen);
  const changes = [{ target: chosen, pieces: [survey.toGround(chosen.polygon)] }];
  const clearing = needsGround ? createGeometryEdit(survey, changes) : {};
  // The chosen side's class or field may have been removed since the merge.
  const { schema } = resolveDefinitions([chosen], settings);
  const neighbours = stampEdit(survey, {
    ...clearing,
    put: clearing.put?.filter(({ id }) => id !== shape.id),
    settings: schema === settings ? {} : schema,
  });

  const candidates = readCandidates(shape, settings);
  const write = survey.nextVersion();
  const stampKey = (name: string) => joinVersions(joinCandidateVersions(candidates.get(name) ?? []), write);
  const conflicts = Object.entries(shape.conflicts ?? {}).filter(([other]) => openKeys.includes(other));
  const resolved: Shape = {
    ...omitProperties(chosen, 'conflicts'),
    revision: shape.revision + 1,
    // Like any edit, it also writes `status`, unless that would decide an open conflict.
    versions: {
      ...shape.versions,
      ...(!openKeys.includes('status') && { status: stampKey('status') }),
      [key]: stampKey(key),
    },
    ...(conflicts.length > 0 && { conflicts: Object.fromEntries(conflicts) }),
  };
  return { ...neighbours, put: [resolved, ...(neighbours.put ?? [])], swallowed: clearing.swallowed };
}
