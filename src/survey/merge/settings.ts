import type { Field } from '../fields.ts';
import { getSettingsRegisters } from '../registers.ts';
import { type BuildingClass, DEFAULT_SETTINGS, type Settings } from '../settings.ts';
import { type ConflictCandidate as Candidate, LAYER_NAMES } from '../shape.ts';
import { compareVersions, getVersion } from '../versions.ts';
import { advanceVersion, joinCandidates, joinCandidateVersions } from './candidates.ts';
import { compareText, isDeepEqual } from './values.ts';

export interface MergedSettings {
  readonly settings: Settings;
  /** Register keys for which the inputs had irreconcilable values, of which one was taken. */
  readonly overriddenKeys: readonly string[];
}

const DEFAULT_REGISTERS = getSettingsRegisters(DEFAULT_SETTINGS);
/** Lists in which concurrent changes combine by union. */
const SET_KEYS = new Set(['reviewed', 'ignored', 'points', 'references', 'waivers']);

/** Filters are personal, so versions are ignored and the least restrictive value is taken. */
const FILTER_MERGERS: Record<string, (inputs: readonly Settings[]) => unknown> = {
  workArea: (inputs) =>
    inputs.some(({ workArea }) => workArea.length === 0) ? [] : uniteLists(inputs.map(({ workArea }) => workArea)),
  minArea: (inputs) => Math.min(...inputs.map(({ minArea }) => minArea)),
  minConfidence: (inputs) =>
    inputs.some(({ minConfidence }) => minConfidence === null)
      ? null
      : Math.min(...inputs.map(({ minConfidence }) => minConfidence ?? 0)),
};

/** Starts with the longest list, which makes the result's order independent of the inputs' and stable when merged again. */
function uniteLists<T>(lists: readonly (readonly T[])[]): readonly T[] {
  if (lists.every((list) => isDeepEqual(list, lists[0]))) return lists[0];
  const keyed = lists.map((list) => list.map((item) => [JSON.stringify(item), item] as const));
  const joinKeys = (entries: (typeof keyed)[number]) => entries.map(([key]) => key).join();
  return [
    ...new Map(keyed.sort((a, b) => b.length - a.length || compareText(joinKeys(a), joinKeys(b))).flat()).values(),
  ];
}

/** `usedKeys` are the keys of the classes and fields that live shapes use, which are kept even if an input removed them. */
export function mergeSettings(inputs: readonly Settings[], usedKeys: ReadonlySet<string>): MergedSettings {
  const inputRegisters = inputs.map(getSettingsRegisters);
  const overriddenKeys: string[] = [];

  function mergeRegister(key: string): Candidate {
    const all = inputs.map(({ versions }, i) => {
      const value = inputRegisters[i].get(key);
      return { value, version: getVersion(versions, key, value) };
    });
    const version = joinCandidateVersions(all);
    if (key in FILTER_MERGERS) return { value: FILTER_MERGERS[key](inputs), version };
    const listValues = (candidates: readonly Candidate[]) =>
      candidates.map(({ value }) => value).filter((value) => value !== undefined);
    const latest = listValues(joinCandidates(all));
    if (latest.length === 0) {
      const [restored] = usedKeys.has(key) ? listValues(joinCandidates(all.filter(({ value }) => value))) : [];
      return { value: restored, version: restored ? advanceVersion(version) : version };
    }
    if (SET_KEYS.has(key)) return { value: uniteLists(latest as unknown[][]), version };
    // A default is no decision. It is concurrent only with values from version 1 files.
    const changed = latest.filter((value) => latest.length === 1 || !isDeepEqual(value, DEFAULT_REGISTERS.get(key)));
    const values = key.startsWith('field:') ? uniteFieldOptions(changed as Field[]) : changed;
    if (values.some((value) => !isDeepEqual(value, values[0]))) overriddenKeys.push(key);
    return { value: values[0], version };
  }

  const orderedKeys = ['class:', 'field:'].flatMap((prefix) =>
    uniteLists(inputRegisters.map((registers) => [...registers.keys()].filter((key) => key.startsWith(prefix)))),
  );
  const otherKeys = inputs.flatMap(({ versions }) => Object.keys(versions)).sort();
  const keys = new Set([...orderedKeys, ...DEFAULT_REGISTERS.keys(), ...otherKeys]);
  const registers = new Map(keys.values().map((key) => [key, mergeRegister(key)]));
  const classes = collectDefinitions<BuildingClass>(registers, 'class:');
  const fields = collectDefinitions<Field>(registers, 'field:');
  const versions = [...registers]
    .filter(([key, { value, version }]) => compareVersions(version, getVersion(undefined, key, value)) !== 'equal')
    .map(([key, { version }]) => [key, version]);
  const modelConfidences = inputs.map(({ modelConfidence }) => modelConfidence).filter(Boolean);
  const settings: Settings = {
    ...DEFAULT_SETTINGS,
    ...Object.fromEntries(
      [...registers].filter(([key]) => key in DEFAULT_SETTINGS).map(([key, { value }]) => [key, value]),
    ),
    classes: classes.length > 0 ? classes : DEFAULT_SETTINGS.classes.slice(0, 1),
    fields,
    modelConfidence: modelConfidences.length > 0 ? Math.min(...modelConfidences) : 0,
    detection: inputs.every(({ detection }) => isDeepEqual(detection, inputs[0].detection))
      ? inputs[0].detection
      : null,
    versions: Object.fromEntries(versions),
  };
  return { settings, overriddenKeys };
}

/** Gives each concurrent definition of a field the layers and choices of all. */
function uniteFieldOptions(fields: readonly Field[]): Field[] {
  const layers = LAYER_NAMES.filter((layer) => fields.some((field) => field.layers.includes(layer)));
  const choices = uniteLists(fields.map((field) => field.choices ?? []));
  return fields.map((field) => ({ ...field, layers, ...(choices.length > 0 && { choices }) }));
}

/** Shapes refer to definitions by name, so a name that two definitions have taken gets a suffix in the later one. */
function collectDefinitions<T extends { readonly name: string }>(
  registers: Map<string, Candidate>,
  prefix: string,
): T[] {
  const names = new Set<string>();
  return [...registers]
    .filter(([key, { value }]) => key.startsWith(prefix) && value)
    .map(([key, { value, version }]) => {
      let definition = value as T;
      for (let suffix = 2; names.has(definition.name); suffix++) {
        definition = { ...definition, name: `${(value as T).name} ${suffix}` };
        registers.set(key, { value: definition, version: advanceVersion(version) });
      }
      names.add(definition.name);
      return definition;
    });
}
