import { createMessage, type Message, type MessageCode } from '../i18n/catalog.ts';
import type { SurveyContent } from './content.ts';
import { addMissingFields, DEFAULT_FIELDS, type Field, inferFieldType } from './fields.ts';
import { hashValue } from './hash.ts';
import { type BuildingClass, DEFAULT_SETTINGS, type Settings } from './settings.ts';
import { getAttribute, LAYER_NAMES, type LayerName, type Shape } from './shape.ts';

type LegacyShape = Omit<Shape, 'number' | 'revision' | 'flag'> & { readonly flag?: string };

/** The content of a version 1 project file or a version 2 stored survey. A shape's `id` was its number. */
export interface LegacyContent {
  readonly shapes: readonly LegacyShape[];
  readonly lastIds: Record<LayerName, number>;
  readonly settings: Partial<Omit<Settings, 'classes' | 'fields' | 'detection'>> & {
    readonly classes?: readonly Omit<BuildingClass, 'id'>[];
    readonly fields?: readonly string[];
    readonly detection?: { request: string; lastEarlierId: number; bookmark?: string } | null;
  };
}

const LEGACY_RUN_ID = 1;

/** Earlier versions stored a flag as its English text. */
const LEGACY_FLAG_CODES = new Map<string, MessageCode>([
  ['The two files describe it differently', 'merge.flag.attributes'],
  ['Deleted in the other file', 'merge.flag.deleted'],
  ['From the other file, and deleted here', 'merge.flag.deleted'],
  ['Overlaps one from the other file', 'merge.flag.overlap'],
  ['From the other file, and overlaps one here', 'merge.flag.overlap'],
]);

function migrateFlag(text: string): Message {
  const code = LEGACY_FLAG_CODES.get(text);
  return code ? { code } : createMessage('merge.flag.class', { name: /“(.*)”/s.exec(text)?.[1] ?? text });
}

/** Deterministic, so users who migrate copies of one file can merge them by id. No attribute value changes. */
export function migrateContent({ shapes, lastIds, settings }: LegacyContent): SurveyContent {
  const { classes = DEFAULT_SETTINGS.classes, fields, detection, modelConfidence = 0 } = settings;
  const migrateShape = ({ flag, ...shape }: LegacyShape): Shape => ({
    ...shape,
    ...(flag !== undefined && { flag: migrateFlag(flag) }),
    id: deriveId(shape),
    number: shape.id,
    revision: 0,
    ...(shape.status === 'suggested' && { threshold: modelConfidence }),
    ...(shape.status === 'suggested' && detection && shape.id > detection.lastEarlierId && { runId: LEGACY_RUN_ID }),
  });
  return {
    shapes: shapes.map(migrateShape),
    lastNumbers: lastIds,
    settings: {
      ...DEFAULT_SETTINGS,
      ...settings,
      classes: classes.map((legacyClass, i) => ({ id: deriveClassId(classes, i), ...legacyClass })),
      fields: addMissingFields(fields?.map((name) => migrateField(name, shapes)) ?? DEFAULT_FIELDS, shapes),
      detection: detection ? { request: detection.request, runId: LEGACY_RUN_ID, bookmark: detection.bookmark } : null,
    },
  };
}

/**
 * A full-precision confidence identifies a detection even after its outline was corrected. An imported confidence has
 * three decimals, which is too few.
 */
function deriveId({ layer, id, confidence, polygon }: LegacyShape): number {
  const isDistinctive = confidence !== null && confidence !== Number(confidence.toFixed(3));
  return hashValue([layer, id, isDistinctive ? confidence : polygon]);
}

/** The first default class keeps its id if it was only renamed, so that a merge sees one class and not two. */
function deriveClassId(classes: readonly Omit<BuildingClass, 'id'>[], index: number): string {
  const [{ id, colour }] = DEFAULT_SETTINGS.classes;
  const isRenamedDefault = index === 0 && classes[0].colour === colour && classes.every(({ name }) => name !== id);
  return isRenamedDefault ? id : classes[index].name;
}

function migrateField(name: string, shapes: readonly LegacyShape[]): Field {
  const type = inferFieldType(shapes.flatMap(({ attributes }) => getAttribute(attributes, name) ?? []));
  return DEFAULT_FIELDS.find(({ id }) => id === name) ?? { id: name, name, type, layers: LAYER_NAMES };
}
