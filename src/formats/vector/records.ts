import type { Polygon, Ring } from '../../geometry/polygon.ts';
import type { Attributes, Feature } from '../../survey/shape.ts';
import { getAttribute } from '../../survey/shape.ts';
import { inferColumns } from './columns.ts';
import type { Column, FeatureRecord, RawLayer, SourceRecord } from './data.ts';

/** One feature for each polygon. The parts of a multipart record share a `group`. */
export function splitRecords(
  records: readonly SourceRecord[],
  declaredColumns?: readonly Column[],
): Pick<RawLayer, 'features' | 'columns' | 'skipped'> {
  const features: Feature[] = [];
  let skipped = 0;
  for (const { polygons, attributes: values } of records) {
    const attributes = toAttributes(values);
    const group = features.length;
    if (polygons.length === 0) skipped++;
    for (const polygon of polygons)
      features.push(polygons.length > 1 ? { polygon, attributes, group } : { polygon, attributes });
  }
  return {
    features,
    skipped,
    columns: inferColumns(
      records.filter(({ polygons }) => polygons.length > 0),
      declaredColumns,
    ),
  };
}

function toAttributes(values: SourceRecord['attributes']): Attributes {
  if (Object.values(values).every((value) => value !== null && typeof value !== 'bigint')) return values as Attributes;
  const entries = Object.entries(values).filter(([, value]) => value !== null);
  return Object.fromEntries(
    entries.map(([name, value]) => [name, typeof value === 'bigint' ? String(value) : value]),
  ) as Attributes;
}

const haveEqualValues = (a: Attributes, b: Attributes) =>
  a === b || Object.keys({ ...a, ...b }).every((name) => getAttribute(a, name) === getAttribute(b, name));

/** The inverse of `splitRecords`. A part whose values differ from its group's stays a record of its own. */
export function joinParts(features: readonly Feature[]): FeatureRecord[] {
  const recordsByGroup = new Map<Feature['group'], { polygons: Polygon[]; attributes: Attributes }>();
  const records: FeatureRecord[] = [];
  for (const { polygon, attributes, group } of features) {
    const first = recordsByGroup.get(group);
    if (first && haveEqualValues(first.attributes, attributes)) first.polygons.push(polygon);
    else {
      const record = { polygons: [polygon], attributes };
      records.push(record);
      if (group !== undefined && !first) recordsByGroup.set(group, record);
    }
  }
  return records;
}

/** A polygon from a file's rings, which may be open, closed or degenerate. Empty if the outer ring is degenerate. */
export function createPolygons(rings: Polygon): Polygon[] {
  if (!(rings[0]?.length >= 3)) return [];
  return [rings.length === 1 ? [openRing(rings[0])] : rings.filter(({ length }) => length >= 3).map(openRing)];
}

function openRing(ring: Ring): Ring {
  const last = ring[ring.length - 1];
  return ring[0][0] === last[0] && ring[0][1] === last[1] ? ring.slice(0, -1) : ring;
}
