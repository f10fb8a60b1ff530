import type { Crs } from './crs.ts';
import DATUM_RECORDS from './datums.json' with { type: 'json' };
import { findNode, normalizeName, parseWktTree } from './wkt-tree.ts';

// datums.json lists the EPSG datums that lie 2 m or more from WGS 84, as `names|CRS code ranges` by datum code.

let index: Map<string | number, number> | undefined;

/** Maps normalised datum names and CRS codes to datum codes. */
function buildIndex(): Map<string | number, number> {
  const datumCodes = new Map<string | number, number>();
  for (const [datumCode, record] of Object.entries(DATUM_RECORDS)) {
    const [names, ranges] = record.split('|').map((list) => list.split(' '));
    for (const name of names) if (!datumCodes.has(name)) datumCodes.set(name, Number(datumCode));
    for (const [first, last = first] of ranges.map((range) => range.split('-').map(Number))) {
      for (let crsCode = first; crsCode <= last; crsCode++) datumCodes.set(crsCode, Number(datumCode));
    }
  }
  return datumCodes;
}

/** EPSG code of the datum of `crs`, if `crs` identifies a datum that lies 2 m or more from WGS 84. */
export function findLocalDatum({ name, definition, geoKeys = {} }: Crs): number | undefined {
  index ??= buildIndex();
  const { GeographicTypeGeoKey, GeogGeodeticDatumGeoKey = 0, GeogCitationGeoKey = '' } = geoKeys as DatumKeys;
  // `+epsg_datum` is an extension of PROJ strings, with which a derived CRS keeps its datum.
  const datumCode = Number(/\+epsg_datum=(\d+)/.exec(definition)?.[1] ?? GeogGeodeticDatumGeoKey);
  if (datumCode in DATUM_RECORDS) return datumCode;
  const crsCode = Number(/^EPSG:(\d+)$/.exec(name)?.[1] ?? GeographicTypeGeoKey);
  const datumName =
    /Datum = ([^|]+)/.exec(GeogCitationGeoKey)?.[1] ?? findNode(parseWktTree(definition), /^DATUM$/)?.values[0] ?? '';
  return index.get(crsCode) ?? index.get(normalizeName(datumName.replace(/^D_/, '').replace('+', 'plus')));
}

/** Normalised EPSG name of a code that `findLocalDatum` returned. */
export const getDatumName = (datumCode: number) =>
  (DATUM_RECORDS as Record<number, string>)[datumCode].split(/[ |]/)[0];

interface DatumKeys {
  readonly GeographicTypeGeoKey?: number;
  readonly GeogGeodeticDatumGeoKey?: number;
  readonly GeogCitationGeoKey?: string;
}
