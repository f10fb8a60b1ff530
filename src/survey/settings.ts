import type { DatumShift } from '../geo/transformer.ts';
import type { Point, Polygon } from '../geometry/polygon.ts';
import { RooftraceError } from '../i18n/error.ts';
import { createDefinitionId, DEFAULT_FIELDS, type Field } from './fields.ts';
import type { Feature } from './shape.ts';
import type { Versions } from './versions.ts';

export interface BuildingClass {
  /** Immutable: the name at creation. */
  readonly id: string;
  readonly name: string;
  /** As #rrggbb. */
  readonly colour: string;
}

export interface NamedPoint {
  readonly name: string;
  readonly at: Point;
}

export interface ReferenceLayer {
  readonly name: string;
  readonly features: readonly Feature[];
  /** The extent that the layer's survey covered, if known. */
  readonly covered?: readonly Polygon[];
}

export interface UnfinishedDetection {
  /** Digest of the model and options. Only an identical request resumes the run. */
  readonly request: string;
  readonly runId: number;
  /** The detector's opaque resume token. */
  readonly bookmark?: string;
}

/** The village's household list, as text cells. */
export interface HouseholdRegister {
  readonly name: string;
  readonly columns: readonly string[];
  readonly rows: readonly (readonly string[])[];
}

/** All of a survey except its shapes. Coordinates are in the orthophoto's CRS. */
export interface Settings {
  readonly classes: readonly BuildingClass[];
  readonly fields: readonly Field[];
  /** Suggestions with a lower confidence are hidden. Null uses the threshold of each suggestion's model. */
  readonly minConfidence: number | null;
  /** The threshold recommended by the model that ran last. */
  readonly modelConfidence: number;
  /** Suggestions with a smaller area, in m², are hidden. */
  readonly minArea: number;
  /** Default eave width, in metres. */
  readonly eaveWidth: number;
  /** If not empty, limits detection and review. */
  readonly workArea: readonly Polygon[];
  /** Ground on which the user has checked every shown building. */
  readonly reviewed: readonly Polygon[];
  /** Ground that an opened dataset marked as void. */
  readonly ignored: readonly Polygon[];
  readonly points: readonly NamedPoint[];
  readonly references: readonly ReferenceLayer[];
  readonly register: HouseholdRegister | null;
  /** Check results that the user has dismissed. */
  readonly waivers: readonly { readonly key: string; readonly reason: string }[];
  /** From the image's datum, or a file's, to WGS 84. */
  readonly datumShift: DatumShift | null;
  readonly detection: UnfinishedDetection | null;
  /** Versions of the registers in `getSettingsRegisters`. */
  readonly versions: Versions;
}

/** Rare on roofs, and distinguishable from the yellow of suggestions with colour vision deficiency. */
const CLASS_COLOURS = ['#22e0f0', '#f783ff', '#69db7c', '#748ffc', '#ff8787', '#c0eb75'];

export const MAX_CLASSES = 200;

export const DEFAULT_SETTINGS: Settings = {
  classes: addMissingClasses([], ['building', 'under construction']),
  fields: DEFAULT_FIELDS,
  minConfidence: null,
  modelConfidence: 0,
  minArea: 4,
  eaveWidth: 0,
  workArea: [],
  reviewed: [],
  ignored: [],
  points: [],
  references: [],
  register: null,
  waivers: [],
  datumShift: null,
  detection: null,
  versions: {},
};

/** Returns `classes` itself if it already has all `names`. */
export function addMissingClasses(classes: Settings['classes'], names: Iterable<string>): Settings['classes'] {
  const missing = [...new Set(names)].filter((name) => !classes.some((known) => known.name === name));
  if (missing.length === 0) return classes;
  if (classes.length + missing.length > MAX_CLASSES)
    throw new RooftraceError('survey.tooManyClasses', { limit: MAX_CLASSES });
  const added = missing.map((name, i) => ({
    id: createDefinitionId(classes, name),
    name,
    colour: CLASS_COLOURS[(classes.length + i) % CLASS_COLOURS.length],
  }));
  return [...classes, ...added];
}
