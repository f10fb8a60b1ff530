import { inferColumns } from '../formats/vector/columns.ts';
import { getFieldRole } from '../survey/field-roles.ts';
import { parsePermittedArea } from '../survey/findings/permitted-area.ts';
import type { Feature } from '../survey/shape.ts';

/** Names of identifier fields other than the parcel code, the most specific first. */
const ID_PATTERNS = [
  /^(parcel[\s_-]?(id|no|number)?|bdcdyh|不动产单元号|地籍号|地块编号)$/i,
  /^(编号|id|number|name)$/i,
];
const PERMIT_WORD = /permit|allow|approv|批准|审批|pzmj/i;
const AREA_WORD = /area|m2|m²|㎡|sqm|mj|面积/i;
const OTHER_UNIT = /亩|公顷|(?<![a-z])(mu|ha|acres?|ft2?|sqft)(?![a-z])/i;
const MAX_PLAUSIBLE_M2 = 100_000;

/** Guesses which fields of `parcels` hold their identifiers and their permitted areas in m². */
export function guessParcelFields(parcels: readonly Feature[]) {
  const fieldNames = inferColumns(parcels).map(({ name }) => name);
  const idField =
    fieldNames.find((name) => getFieldRole(name) === 'code') ??
    ID_PATTERNS.flatMap((pattern) => fieldNames.filter((name) => pattern.test(name)))[0];
  const candidates = fieldNames.filter((name) => PERMIT_WORD.test(name) && !OTHER_UNIT.test(name));
  const permitField =
    candidates.find((name) => AREA_WORD.test(name)) ??
    // A bare `permit` may as well hold the number or the year of the permit.
    candidates.find((name) => /^(permit(ted)?|allowed|approved)$/i.test(name) && resemblesAreas(parcels, name));
  return { fieldNames, idField: idField as string | undefined, permitField };
}

function resemblesAreas(parcels: readonly Feature[], field: string): boolean {
  const values = parcels.flatMap(({ attributes }) => parsePermittedArea(attributes[field]) ?? []);
  const sorted = [...new Set(values)].sort((a, b) => a - b);
  const areYears = values.every((value) => Number.isInteger(value) && value >= 1949 && value <= 2100);
  // Serial numbers fill at least half of their range, and never repeat.
  const areSerialNumbers =
    sorted.length > 2 &&
    sorted.length === values.length &&
    sorted.every(Number.isInteger) &&
    sorted[sorted.length - 1] - sorted[0] < 2 * sorted.length;
  return values.every((value) => value < MAX_PLAUSIBLE_M2) && !areYears && !areSerialNumbers;
}
