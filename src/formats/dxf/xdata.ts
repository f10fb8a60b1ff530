import type { Group } from './groups.ts';
import { decodeEscapes } from './labels.ts';

/** Rooftrace's own extended data: a string with the name of the feature's layer, or the number `HOLE_MARKER`. */
export const OWN_APPLICATION = 'ROOFTRACE';
export const HOLE_MARKER = 1;
/** Starts the comment in which Rooftrace records the CRS, for which DXF has no field. */
export const CRS_COMMENT = 'CRS: ';

/** An entity's extended data: the values of each application. */
export type ExtendedData = Map<string, (string | number)[]>;

export function readExtendedData(groups: readonly Group[]): ExtendedData {
  const data: ExtendedData = new Map();
  let values: (string | number)[] = [];
  for (const [code, value] of groups) {
    if (code === 1001) values = data.getOrInsert(decodeEscapes(value.trim()), []);
    else if (code === 1000) values.push(decodeEscapes(value).trim());
    else if (code >= 1040) values.push(Number(value));
  }
  return data;
}
