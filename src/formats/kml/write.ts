import type { Polygon } from '../../geometry/polygon.ts';
import { RooftraceError } from '../../i18n/error.ts';
import { escapeXml, INVALID_XML_CHARACTERS, XML_DECLARATION } from '../../platform/xml.ts';
import { getAttribute } from '../../survey/shape.ts';
import { createTextBlob, formatCodePoint } from '../text.ts';
import { getCellValue } from '../vector/columns.ts';
import { getCoordinates } from '../vector/coordinates.ts';
import type { Column, FeatureRecord, OutputLayer, Writer } from '../vector/data.ts';

const STYLE =
  '<Style id="outline"><LineStyle><color>fff0e022</color><width>2</width></LineStyle><PolyStyle><color>33f0e022</color></PolyStyle></Style>';

/** One folder for each layer, with a schema that gives GIS programs each field's type. */
export const writeKml: Writer = async ({ layers }) => [
  { suffix: '.kml', content: createTextBlob(formatDocument(layers)) },
];

function* formatDocument(layers: readonly OutputLayer[]): Generator<string> {
  yield `${XML_DECLARATION}<kml xmlns="http://www.opengis.net/kml/2.2"><Document>${STYLE}\n`;
  for (const [i, { name, columns, records }] of layers.entries()) {
    const fields = columns.map(
      (column) => `<SimpleField name="${escapeText(column.name)}" type="${getFieldType(column, records)}"/>`,
    );
    yield `<Schema name="${escapeText(name)}" id="fields${i}">${fields.join('')}</Schema>\n`;
  }
  for (const [i, { name, columns, records }] of layers.entries()) {
    const startTags = columns.map((column) => `<SimpleData name="${escapeText(column.name)}">`);
    yield `<Folder><name>${escapeText(name)}</name>\n`;
    for (const { polygons, attributes } of records) {
      const values = columns.map((column, index) => {
        const value = getCellValue(attributes, column);
        if (value === undefined) return '';
        return `${startTags[index]}${typeof value === 'string' ? escapeText(value, column.name) : value}</SimpleData>`;
      });
      // GDAL stores the label and a field called "name" in one field.
      const label = getAttribute(attributes, 'name') ?? getAttribute(attributes, 'id');
      const geometry = polygons.map(formatPolygon).join('');
      yield `<Placemark>${label === undefined ? '' : `<name>${escapeText(String(label))}</name>`}<styleUrl>#outline</styleUrl>`;
      yield `<ExtendedData><SchemaData schemaUrl="#fields${i}">${values.join('')}</SchemaData></ExtendedData>`;
      yield `${polygons.length > 1 ? `<MultiGeometry>${geometry}</MultiGeometry>` : geometry}</Placemark>\n`;
    }
    yield '</Folder>\n';
  }
  yield '</Document></kml>\n';
}

/** KML's `int` has 32 bits, and readers show 15 digits of a `double`. */
function getFieldType({ name, type }: Column, records: readonly FeatureRecord[]): string {
  if (type !== 'integer') return { real: 'double', boolean: 'bool', text: 'string', date: 'string' }[type];
  const magnitude = records.reduce(
    (max, { attributes }) => Math.max(max, Math.abs(Number(getAttribute(attributes, name) ?? 0))),
    0,
  );
  return magnitude < 2 ** 31 ? 'int' : magnitude < 1e15 ? 'double' : 'string';
}

function escapeText(text: string, fieldName = text): string {
  const character = text.match(INVALID_XML_CHARACTERS)?.[0];
  if (!character) return escapeXml(text);
  throw new RooftraceError('vector.invalidCharacter', {
    formatName: 'KML',
    fieldName,
    codePoint: formatCodePoint(character),
  });
}

function formatPolygon(polygon: Polygon): string {
  const boundaries = getCoordinates(polygon).map((ring, i) => {
    const tag = i === 0 ? 'outerBoundaryIs' : 'innerBoundaryIs';
    return `<${tag}><LinearRing><coordinates>${ring.map(([x, y]) => `${x},${y}`).join(' ')}</coordinates></LinearRing></${tag}>`;
  });
  return `<Polygon>${boundaries.join('')}</Polygon>`;
}
