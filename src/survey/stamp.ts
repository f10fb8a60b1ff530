import { resolveDefinitions } from './definitions.ts';
import type { Edit } from './edit.ts';
import { dropClosedConflicts } from './merge/conflicts.ts';
import { getSettingsRegisters, getShapeRegisters, type Registers } from './registers.ts';
import { isTombstone, type Shape } from './shape.ts';
import type { Survey } from './survey.ts';
import { getVersion, joinVersions, type Versions } from './versions.ts';

/**
 * Adds the metadata that merging needs to a user's edit: new versions for the registers that it changes, the next
 * revision for their shapes, and a tombstone for each removed shape other than an untouched suggestion. It also
 * defines the classes and fields that the edit's shapes lack.
 */
export function stampEdit(survey: Survey, edit: Edit): Edit {
  if (edit.isStamped) return edit;
  const { remove = [] } = edit;
  const editedSettings = { ...survey.settings, ...edit.settings };
  const { shapes: put, schema } = resolveDefinitions(edit.put ?? [], editedSettings);
  const nextSettings = { ...editedSettings, ...schema };
  const write = survey.nextVersion();
  const stampKeys = (versions: Versions | undefined, before: Registers, keys: readonly string[]): Versions => ({
    ...versions,
    ...Object.fromEntries(keys.map((key) => [key, joinVersions(getVersion(versions, key, before.get(key)), write)])),
  });

  const stampShape = (shape: Shape): Shape => {
    const previous = survey.get(shape.layer, shape.id);
    if (!previous) return shape;
    const before = getShapeRegisters(previous, survey.settings);
    const keys = findChangedKeys(before, getShapeRegisters(shape, nextSettings));
    if (keys.length === 0) return shape;
    // Every change also writes `status`, which makes an edit concurrent with another replica's deletion. A
    // tombstone only follows a changed definition, which must not delete a shape that an open conflict hides.
    const versions = stampKeys(previous.versions, before, isTombstone(previous) ? keys : [...keys, 'status']);
    return dropClosedConflicts({ ...shape, revision: previous.revision + 1, versions }, nextSettings);
  };
  const tombstones = remove
    .filter(({ status }) => status === 'accepted')
    .map((shape): Shape => ({ ...shape, status: 'deleted' }));

  const before = getSettingsRegisters(survey.settings);
  const keys = findChangedKeys(before, getSettingsRegisters(nextSettings));
  return {
    put: [...put, ...tombstones].map(stampShape),
    remove: remove.filter(({ status }) => status === 'suggested'),
    settings: {
      ...edit.settings,
      ...(schema !== editedSettings && schema),
      ...(keys.length > 0 && { versions: stampKeys(survey.settings.versions, before, keys) }),
    },
    isStamped: true,
  };
}

function findChangedKeys(before: Registers, after: Registers): string[] {
  return [...new Set([...before.keys(), ...after.keys()])].filter(
    (key) => before.get(key) !== after.get(key) && JSON.stringify(before.get(key)) !== JSON.stringify(after.get(key)),
  );
}
