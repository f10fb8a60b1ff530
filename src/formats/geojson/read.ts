import { RooftraceError, wrapErrors } from '../../i18n/error.ts';
import type { ByteSource } from '../../platform/files.ts';
import type { ReadContext } from '../format.ts';
import { readText } from '../text.ts';
import type { RawLayer } from '../vector/data.ts';
import { parseDeclaredCrs } from '../vector/declared-crs.ts';
import { splitRecords } from '../vector/records.ts';
import { GEOJSON_TYPES, type GeoJsonObject, parseFeature } from './features.ts';

/** Reads GeoJSON, or LabelMe's JSON, which has the same extension. */
export async function readJson(file: ByteSource, context: ReadContext): Promise<RawLayer[]> {
  const fileName = file.name;
  const text = await readText(file, context.encoding);
  const root = Object(await wrapErrors('geojson.invalidJson', { fileName }, () => parseJsonExactly(text)));
  if (root.shapes) {
    const { parseLabelMeLayer } = await import('../labelme/read.ts');
    return [await wrapErrors('geojson.invalidLabelMe', { fileName }, () => parseLabelMeLayer(root))];
  }
  if (!GEOJSON_TYPES.has(root.type)) {
    const formatName = identifyOtherFormat(root);
    throw formatName
      ? new RooftraceError('geojson.otherFormat', { fileName, formatName })
      : new RooftraceError('geojson.notGeoJson', { fileName });
  }
  const features: GeoJsonObject[] = Array.isArray(root.features) ? root.features : [root];
  const records = features.map((feature, index) => {
    const record = parseFeature(feature);
    if (!record) throw new RooftraceError('vector.invalidGeometry', { fileName, featureNumber: index + 1 });
    return record;
  });
  const crsText = root.crs && (root.crs.properties?.name ?? root.crs.properties?.code ?? JSON.stringify(root.crs));
  const crs = crsText ? parseDeclaredCrs(fileName, String(crsText), context) : 'assumed';
  return [{ name: typeof root.name === 'string' ? root.name : '', crs, ...splitRecords(records) }];
}

/** Integers past 2^53 become `bigint`. A reviver slows parsing several times, so only a file with such a value gets one. */
function parseJsonExactly(text: string): unknown {
  const root = JSON.parse(text);
  const features: GeoJsonObject[] = Array.isArray(root?.features) ? root.features : [root];
  if (!features.some((feature) => hasRoundedInteger(feature?.id) || hasRoundedInteger(feature?.properties)))
    return root;
  return JSON.parse(text, (_key, value, { source = '' }: { source?: string } = {}) =>
    typeof value === 'number' && hasRoundedInteger(value) && /^-?\d+$/.test(source) ? BigInt(source) : value,
  );
}

const hasRoundedInteger = (value: unknown): boolean =>
  typeof value === 'object' && value !== null
    ? Object.values(value).some(hasRoundedInteger)
    : typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER;

function identifyOtherFormat(root: Record<string, unknown>): string | undefined {
  if (root.geometryType || root.spatialReference || root.rings) return 'Esri JSON';
  if (root.type === 'Topology') return 'TopoJSON';
  if (root.info && root.objects) return 'ISAT';
  return root.annotations && root.images ? 'COCO' : undefined;
}
