import { LON_LAT } from '../../geo/crs.ts';
import { RooftraceError, wrapErrors } from '../../i18n/error.ts';
import type { ByteSource } from '../../platform/files.ts';
import { createXmlParser, getChildText, type XmlElement } from '../../platform/xml.ts';
import type { ReadContext } from '../format.ts';
import { readXmlChunks } from '../text.ts';
import type { RawLayer, SourceRecord } from '../vector/data.ts';
import { splitRecords } from '../vector/records.ts';
import { parsePlacemark, parseSchema, type Schemas } from './placemark.ts';

/** Each folder is a layer. The file is streamed, and only one placemark's elements are in memory at a time. */
export async function readKml(file: ByteSource, { encoding }: ReadContext): Promise<RawLayer[]> {
  const fileName = file.name;
  const schemas: Schemas = new Map();
  const recordsByFolder = new Map<XmlElement, SourceRecord[]>();
  let featureNumber = 0;
  const parser = createXmlParser((element, ancestors) => {
    if (element.name === 'Schema') schemas.set(element.attributes.id ?? '', parseSchema(element));
    if (element.name !== 'Placemark') return element.name === 'Style' || element.name === 'StyleMap';
    const record = parsePlacemark(element, schemas);
    featureNumber++;
    if (!record) throw new RooftraceError('vector.invalidGeometry', { fileName, featureNumber });
    const folder = ancestors[ancestors.length - 1];
    if (!recordsByFolder.get(folder)?.push(record)) recordsByFolder.set(folder, [record]);
    return true;
  });
  const root = await wrapErrors('kml.invalidXml', { fileName }, async () => {
    for await (const chunk of readXmlChunks(file, encoding)) parser.write(chunk);
    return parser.close();
  });
  if (root?.name !== 'kml') throw new RooftraceError('kml.notKml', { fileName });
  return [...recordsByFolder].map(([folder, records]) => ({
    name: getChildText(folder, 'name') ?? '',
    crs: LON_LAT,
    ...splitRecords(records),
  }));
}
