import { z } from 'zod';
import { isMessageCode, type MessageCode } from '../../i18n/catalog.ts';
import { FIELD_TYPES } from '../../survey/fields.ts';
import { MAX_CLASSES } from '../../survey/settings.ts';
import { LAYER_NAMES, STATUSES } from '../../survey/shape.ts';

const number = z.number();
const count = z.int().min(0).max(1e12);
const id = z.int().min(0);
const fraction = number.min(0).max(1);
const point = z.tuple([number, number]);
const polygon = z.array(z.array(point).min(3)).min(1);
const affine = z.tuple([number, number, number, number, number, number]);
const lastNumbers = z.object({ buildings: count, homesteads: count });
const versionVector = z.record(z.string(), count);
const versions = z.record(z.string(), versionVector);
const buildingClass = z.object({ name: z.string().min(1), colour: z.string().regex(/^#[\da-f]{6}$/i) });
const detection = z.object({ request: z.string(), bookmark: z.string().optional() });

const feature = z.object({
  polygon,
  attributes: z.record(z.string(), z.union([z.string(), number, z.boolean()])),
  group: number.optional(),
});

const image = z.object({
  id: z.string(),
  name: z.string(),
  width: count,
  height: count,
  placement: z.object({
    crs: z.object({ name: z.string(), definition: z.string() }),
    pixelToCrs: affine,
    crsToGround: affine,
    centreLonLat: point.nullable(),
  }),
});

const commonSettings = z.object({
  minConfidence: fraction.nullable(),
  modelConfidence: fraction,
  minArea: number.min(0),
  workArea: z.array(polygon),
  reviewed: z.array(polygon),
  ignored: z.array(polygon),
  points: z.array(z.object({ name: z.string(), at: point })),
  references: z.array(z.object({ name: z.string(), features: z.array(feature), covered: z.array(polygon).optional() })),
  datumShift: z.array(number).nullable(),
});

const commonShape = feature.extend({
  layer: z.enum(LAYER_NAMES),
  id,
  status: z.enum(STATUSES),
  confidence: fraction.nullable(),
  className: z.string(),
});

const hasUniqueIds = (shapes: readonly { layer: string; id: number }[]) =>
  new Set(shapes.map((shape) => shape.layer + shape.id)).size === shapes.length;

export const VERSION_1_SCHEMA = z.object({
  image,
  lastIds: lastNumbers,
  settings: commonSettings.extend({
    classes: z.array(buildingClass).min(1).max(MAX_CLASSES),
    fields: z.array(z.string()),
    detection: detection.extend({ lastEarlierId: count }).nullable(),
  }),
  shapes: z
    .array(commonShape.extend({ id: count.min(1), flag: z.string().optional() }))
    .refine(hasUniqueIds, 'duplicate id'),
});

const field = z.object({
  id: z.string(),
  name: z.string(),
  type: z.enum(FIELD_TYPES),
  layers: z.array(z.enum(LAYER_NAMES)),
  choices: z.array(z.string()).optional(),
});

const conflictCandidate = z.object({
  value: z.unknown().optional(),
  version: versionVector,
  source: z.string().optional(),
});

const shape = commonShape.extend({
  number: count.min(1),
  revision: count,
  versions: versions.optional(),
  threshold: fraction.optional(),
  runId: id.optional(),
  eaves: z.array(z.object({ edge: z.tuple([point, point]), width: number.min(0) })).optional(),
  floors: z.array(z.object({ area: number.min(0).nullable(), halfArea: number.min(0) })).optional(),
  homesteadId: id.optional(),
  flag: z.object({ code: z.custom<MessageCode>(isMessageCode), parameters: z.looseObject({}).optional() }).optional(),
  aliases: z.array(id).optional(),
  conflicts: z
    .object({
      polygon: z.array(conflictCandidate.extend({ value: polygon })),
      status: z.array(conflictCandidate.extend({ value: z.enum(STATUSES) })),
    })
    .partial()
    .catchall(z.array(conflictCandidate))
    .optional(),
});

export const VERSION_2_SCHEMA = z.object({
  image,
  lastNumbers,
  settings: commonSettings.extend({
    classes: z
      .array(buildingClass.extend({ id: z.string() }))
      .min(1)
      .max(MAX_CLASSES),
    fields: z.array(field),
    eaveWidth: number.min(0),
    register: z
      .object({ name: z.string(), columns: z.array(z.string()), rows: z.array(z.array(z.string())) })
      .nullable(),
    waivers: z.array(z.object({ key: z.string(), reason: z.string() })),
    detection: detection.extend({ runId: id }).nullable(),
    versions,
  }),
  shapes: z.array(shape).refine(hasUniqueIds, 'duplicate id'),
});
