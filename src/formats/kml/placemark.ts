import type { Point, Polygon, Ring } from '../../geometry/polygon.ts';
import { findChild, findDescendants, getChildText, type XmlElement } from '../../platform/xml.ts';
import { parseNumber } from '../vector/columns.ts';
import type { SourceRecord, SourceValue } from '../vector/data.ts';
import { createPolygons } from '../vector/records.ts';

/** The KML type of each field, by schema id. */
export type Schemas = Map<string, ReadonlyMap<string, string>>;

export const parseSchema = (schema: XmlElement) =>
  new Map(findDescendants(schema, 'SimpleField').map(({ attributes }) => [attributes.name, attributes.type]));

const TEXT_ELEMENTS = ['name', 'description', 'address', 'phoneNumber'];

/** Undefined if a coordinate is not a number. */
export function parsePlacemark(placemark: XmlElement, schemas: Schemas): SourceRecord | undefined {
  const polygons = findDescendants(placemark, 'Polygon').map(parsePolygon);
  if (!polygons.every((rings) => rings.every((ring) => ring.every(([x, y]) => Number.isFinite(x + y)))))
    return undefined;
  return { polygons: polygons.flatMap(createPolygons), attributes: parseAttributes(placemark, schemas) };
}

const parsePolygon = (polygon: XmlElement): Polygon =>
  ['outerBoundaryIs', 'innerBoundaryIs']
    .flatMap((name) => findDescendants(polygon, name))
    .flatMap((boundary) => findDescendants(boundary, 'coordinates'))
    .map(({ text }) => parseRing(text));

/** Google Earth accepts spaces around the commas of a tuple, although the standard forbids them. */
function parseRing(text: string): Ring {
  const tuples = text.replace(/\s+,\s*|,\s+/g, ',').match(/\S+/g) ?? [];
  return tuples.map((tuple): Point => {
    const [x, y] = tuple.split(',');
    return [Number(x || NaN), Number(y || NaN)];
  });
}

function parseAttributes(placemark: XmlElement, schemas: Schemas): SourceRecord['attributes'] {
  const fields = new Map<string, SourceValue>();
  for (const data of findChild(placemark, 'ExtendedData')?.children ?? []) {
    if (data.name === 'SchemaData') {
      const types = schemas.get(data.attributes.schemaUrl?.replace(/.*#/, '') ?? '');
      for (const {
        attributes: { name = '' },
        text,
      } of data.children)
        fields.set(name, parseValue(text, types?.get(name)));
    } else if (data.name === 'Data')
      fields.set(data.attributes.name ?? '', parseValue(findChild(data, 'value')?.text ?? ''));
    else fields.set(data.name, parseValue(data.text));
  }
  const standardFields = TEXT_ELEMENTS.flatMap((name) => {
    const text = getChildText(placemark, name);
    // The label of an exported building repeats its number.
    const isRedundant = fields.has(name) || (name === 'name' && fields.has('id') && text === String(fields.get('id')));
    return text && !isRedundant ? [[name, parseValue(text)] as const] : [];
  });
  return Object.fromEntries([...standardFields, ...fields]);
}

function parseValue(text: string, type = 'string'): SourceValue {
  // The copy releases the chunk of the file that V8 keeps alive behind a substring.
  if (!/^(u?int|u?short|u?long|float|double|bool)$/.test(type)) return ` ${text}`.slice(1);
  const trimmed = text.trim();
  if (trimmed === '') return null;
  return type === 'bool' ? /^(1|true)$/i.test(trimmed) : parseNumber(trimmed);
}
