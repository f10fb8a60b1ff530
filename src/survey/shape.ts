import type { Polygon, Segment } from '../geometry/polygon.ts';
import type { Message } from '../i18n/catalog.ts';
import type { Versions, VersionVector } from './versions.ts';

export const LAYER_NAMES = ['buildings', 'homesteads'] as const;
export type LayerName = (typeof LAYER_NAMES)[number];

/**
 * - `suggested`: proposed by the program and not yet reviewed. Detecting again may replace it.
 * - `accepted`: drawn, corrected or confirmed by the user.
 * - `rejected`: tombstone of a detection that the user deleted. It suppresses later detections of the same roof.
 * - `deleted`: tombstone of any other deletion. Only merging reads it.
 */
export const STATUSES = ['suggested', 'accepted', 'rejected', 'deleted'] as const;

export type AttributeValue = string | number | boolean;

/** A null value is an absent key. */
export type Attributes = Readonly<Record<string, AttributeValue>>;

export interface Feature {
  readonly polygon: Polygon;
  readonly attributes: Attributes;
  /** Equal for all parts of one multipart feature. */
  readonly group?: number;
}

export const getClassName = ({ attributes }: Feature) => String(attributes.class ?? '');

export const HOMESTEAD = 'homestead';

export const isBuilding = (feature: Feature) => getClassName(feature) !== HOMESTEAD;

/** One wall's eave width. The roof edge is stored by position because vertex indices do not survive edits or merges. */
export interface Eave {
  /** In the orthophoto's CRS. */
  readonly edge: Segment;
  /** In metres. */
  readonly width: number;
}

/** The measured areas of one storey, in m². */
export interface Floor {
  /** Area that counts in full. Null follows the footprint. */
  readonly area: number | null;
  /** Area that counts half, such as an open balcony. */
  readonly halfArea: number;
}

/** One of the concurrent values of a register. A cleared value has no `value`. */
export interface ConflictCandidate {
  readonly value?: unknown;
  readonly version: VersionVector;
  readonly source?: string;
}

/** A building or a homestead. A building's `polygon` is its roof outline, in the orthophoto's CRS. */
export interface Shape extends Feature {
  readonly layer: LayerName;
  /** Immutable, unique across replicas, and never shown. */
  readonly id: number;
  /** Editable. It is shown to the user, and exported in the `id` column. */
  readonly number: number;
  /** Count of the edits since creation. */
  readonly revision: number;
  readonly versions?: Versions;
  readonly status: (typeof STATUSES)[number];
  /** The model's mean probability, or null for a shape that no model detected. */
  readonly confidence: number | null;
  /** The confidence threshold recommended by the model that detected the shape. */
  readonly threshold?: number;
  /** The detection run that produced the outline. */
  readonly runId?: number;
  readonly className: string;
  readonly eaves?: readonly Eave[];
  /** From the ground floor up. */
  readonly floors?: readonly Floor[];
  /** Overrides the homestead that contains the building. */
  readonly homesteadId?: number;
  /** Ids of other replicas' shapes that a merge matched to this one by overlap. */
  readonly aliases?: readonly number[];
  /** Unresolved merge conflicts, by register key. */
  readonly conflicts?: Readonly<Record<string, readonly ConflictCandidate[]>>;
  /** Why a merge of version 1 project files marked the shape for review. */
  readonly flag?: Message;
}

export const isTombstone = ({ status }: Shape) => status === 'rejected' || status === 'deleted';

/** Whether the user has entered data that deleting the shape would lose. */
export const hasTypedValues = ({ attributes, eaves, floors }: Shape) =>
  Object.keys(attributes).length > 0 || eaves !== undefined || floors !== undefined;

/** Ignores members of `Object.prototype`, so any field name is safe. */
export const getAttribute = (attributes: Attributes, name: string) =>
  Object.hasOwn(attributes, name) ? attributes[name] : undefined;

/** A copy of `shape` without the optional properties in `keys`. */
export function omitProperties(shape: Shape, ...keys: (keyof Shape)[]): Shape {
  const copy: Partial<Shape> = { ...shape };
  for (const key of keys) delete copy[key];
  return copy as Shape;
}
