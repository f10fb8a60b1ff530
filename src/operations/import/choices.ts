import type { PointChoices } from '../../formats/table/point-reading.ts';
import type { CoordinateReading } from '../../formats/vector/coordinate-reading.ts';
import type { DatumShift } from '../../geo/transformer.ts';

export const IMPORT_ROLES = ['buildings', 'homesteads', 'workArea', 'reference'] as const;

/** What a file's polygons are to the survey. */
export type ImportRole = (typeof IMPORT_ROLES)[number];

/** The user's decisions on how to read a file. Each that is absent is taken from the file or guessed. */
export interface ImportChoices extends CoordinateReading, PointChoices {
  readonly encoding?: string;
  readonly shift?: DatumShift;
  readonly role?: ImportRole;
  readonly layerNames?: readonly string[];
  /** The field that holds each feature's class, or the empty string for none. */
  readonly classField?: string;
  /** The classes to keep. */
  readonly classNames?: readonly string[];
}
