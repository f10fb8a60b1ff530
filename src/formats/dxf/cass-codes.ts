import type { Attributes } from '../../survey/shape.ts';
import type { ExtendedData } from './xdata.ts';

// South CASS's conventions, from public plug-ins. They have not been checked against CASS itself.

export const CASS_APPLICATION = 'SOUTH';
export const CASS_LAYERS = { buildings: 'JMD', parcels: 'JZD', corners: 'JZP', labels: 'ZJ' };
export const PARCEL_CODE = '300000';
export const GENERAL_BUILDING_CODE = '141101';

/** Feature codes of buildings, by the abbreviation of their structure. */
export const STRUCTURE_CODES = new Map([
  ['砼', '141111'],
  ['砖', '141121'],
  ['铁', '141131'],
  ['钢', '141141'],
  ['木', '141151'],
  ['混', '141161'],
  ['简', '141200'],
  ['建', '141300'],
  ['破', '141400'],
  ['棚', '141500'],
]);

/** A parcel has its number, owner and land class after the feature code, and a building may have its storeys. */
export function readCassAttributes(data: ExtendedData): Attributes {
  const [featureCode, ...values] = data.get(CASS_APPLICATION) ?? [];
  if (featureCode === undefined) return {};
  const code = String(featureCode);
  const structure = STRUCTURE_CODES.keys().find((name) => STRUCTURE_CODES.get(name) === code);
  const details =
    code === PARCEL_CODE
      ? { code: values[0], owner: values[1], use: values[2] }
      : { structure, storeys: (code.startsWith('141') && Number(values[0])) || undefined };
  const entries = Object.entries({ cass_code: code, ...details });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined && value !== '')) as Attributes;
}
