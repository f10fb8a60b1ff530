import { formatMessage } from '../../i18n/catalog.ts';
import type { Feature } from '../shape.ts';

export type FindingKind =
  'noParcel' | 'acrossBoundary' | 'overPermit' | 'new' | 'demolished' | 'extended' | 'reduced' | 'rebuilt';

export interface Finding extends Feature {
  readonly kind: FindingKind;
}

/** Coordinates are ground metres. */
export interface Comparison {
  readonly findings: readonly Finding[];
  /** Every parcel or building, with its computed attributes. */
  readonly all: readonly Feature[];
}

/** The `finding` attribute is the English text of `kind`, which is part of the output format. */
export const createFinding = (kind: FindingKind, { polygon, attributes }: Feature): Finding => ({
  kind,
  polygon,
  attributes: { finding: formatMessage({ code: `finding.${kind}` }), ...attributes },
});

/** The value of `idField`, or else the feature's position in its file, counted from 1. */
export function getFeatureName({ attributes }: Feature, index: number, idField?: string): string | number {
  const name = idField ? attributes[idField] : undefined;
  return name === undefined || name === '' || typeof name === 'boolean' ? index + 1 : name;
}

export function getBuildingName(building: Feature, index: number): string | number {
  const idField = Object.keys(building.attributes).find((name) => /^(id|name|number|编号|幢号)$/i.test(name));
  return getFeatureName(building, index, idField);
}
