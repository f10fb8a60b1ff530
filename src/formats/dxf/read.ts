import { containsPoint, getArea, getBounds, getUnionBounds, type Polygon } from '../../geometry/polygon.ts';
import { createSpatialIndex } from '../../geometry/polygon-index.ts';
import { RooftraceError } from '../../i18n/error.ts';
import type { ByteSource } from '../../platform/files.ts';
import type { Attributes } from '../../survey/shape.ts';
import type { ReadContext } from '../format.ts';
import { readText } from '../text.ts';
import type { RawLayer } from '../vector/data.ts';
import { parseDeclaredCrs } from '../vector/declared-crs.ts';
import { splitRecords } from '../vector/records.ts';
import { openSidecar } from '../vector/sidecars.ts';
import { CASS_APPLICATION, CASS_LAYERS, readCassAttributes } from './cass-codes.ts';
import { type DxfRecord, findNumber, findText, readRecords } from './groups.ts';
import { decodeEscapes, type Label, readLabel } from './labels.ts';
import { readOutlines } from './outlines.ts';
import { CRS_COMMENT, type ExtendedData, HOLE_MARKER, OWN_APPLICATION, readExtendedData } from './xdata.ts';

interface Outline {
  readonly layerName: string;
  /** Empty for an entity that is not a closed outline. */
  polygons: readonly Polygon[];
  readonly attributes: Record<string, Attributes[string]>;
  readonly isHatch: boolean;
}

/** Each CAD layer is a layer. Closed polylines, circles and hatches in model space are its polygons. */
export async function readDxf(file: ByteSource, context: ReadContext): Promise<RawLayer[]> {
  const outlines: Outline[] = [];
  const labels: Label[] = [];
  const addEntity = (entity: DxfRecord, vertexRecords: readonly DxfRecord[] = []) => {
    const { type, groups } = entity;
    const cadLayer = decodeEscapes(findText(groups, 8)?.trim() ?? '0');
    // Paper space holds frames and title blocks. CASS's corner symbols and their numbers are not features.
    if (findNumber(groups, 67) === 1 || cadLayer.toUpperCase() === CASS_LAYERS.corners) return;
    if (type === 'TEXT' || type === 'MTEXT') return void labels.push(readLabel(entity));
    const polygons = readOutlines(entity, vertexRecords);
    if (!polygons.flat(3).every(Number.isFinite))
      throw new RooftraceError('vector.invalidGeometry', { fileName: file.name, featureNumber: outlines.length + 1 });
    const data = readExtendedData(groups);
    const [marker] = data.get(OWN_APPLICATION) ?? [];
    const previous = outlines.at(-1);
    if (marker === HOLE_MARKER && previous && isHoleOf(polygons, previous)) {
      previous.polygons = [[...previous.polygons[0], polygons[0][0]]];
      return;
    }
    // Rooftrace writes each class to a CAD layer, and records the layer that it came from.
    const layerName = typeof marker === 'string' ? marker : cadLayer;
    const attributes = { ...(layerName !== cadLayer && { class: cadLayer }), ...toAttributes(data) };
    outlines.push({ layerName, polygons, attributes, isHatch: type === 'HATCH' });
  };

  let section = '';
  let crsText: string | undefined;
  let polyline: DxfRecord[] = [];
  await readRecords(file, context.encoding, (record) => {
    const { type, groups } = record;
    if (type === 'VERTEX') return void polyline.push(record);
    if (polyline[0]?.type === 'POLYLINE') addEntity(polyline[0], polyline.slice(1));
    polyline = [];
    if (type === '') crsText = findText(groups, 999)?.split(CRS_COMMENT)[1];
    else if (type === 'SECTION' || type === 'ENDSEC') section = findText(groups, 2)?.trim() ?? '';
    else if (section !== 'ENTITIES' || type === 'SEQEND' || type === 'ATTRIB') return;
    else if (type === 'POLYLINE') polyline = [record];
    else addEntity(record);
  });

  const prj = await openSidecar(context, file.name.replace(/\.dxf$/i, '.prj'));
  if (prj) crsText = (await readText(prj)).trim();
  const crs = crsText ? parseDeclaredCrs(file.name, crsText, context) : 'unknown';
  const distinct = removeFillHatches(outlines);
  attachLabels(distinct, labels);
  return [...Map.groupBy(distinct, ({ layerName }) => layerName)].map(([name, records]) => ({
    name,
    crs,
    ...splitRecords(records),
  }));
}

/** The check guards against a drawing whose entities were reordered or deleted in CAD. */
const isHoleOf = ([inner]: readonly Polygon[], { polygons: [outer] }: Outline) =>
  inner && outer && inner[0].some((point) => containsPoint(outer, point));

/** CASS's values get field names. Any other application is a field with all its values. AutoCAD's own data is omitted. */
function toAttributes(data: ExtendedData): Attributes {
  const others = [...data]
    .filter(([name, { length }]) => length > 0 && !/^(ACAD|Ac[A-Z])/.test(name))
    .filter(([name]) => name !== OWN_APPLICATION && name !== CASS_APPLICATION)
    .map(([name, values]) => [name, values.length === 1 ? values[0] : values.join('; ')]);
  return { ...readCassAttributes(data), ...Object.fromEntries(others) };
}

/** A hatch that fills a polyline would duplicate it. */
function removeFillHatches(outlines: readonly Outline[]): readonly Outline[] {
  if (!outlines.some(({ isHatch }) => isHatch)) return outlines;
  const getKey = ([outer]: Polygon) =>
    [...Object.values(getBounds(outer)), getArea([outer])].map((value) => value.toPrecision(9)).join();
  const keys = new Set(outlines.flatMap(({ polygons, isHatch }) => (isHatch ? [] : polygons.map(getKey))));
  return outlines.filter(
    ({ polygons, isHatch }) => !(isHatch && polygons.length > 0 && polygons.every((part) => keys.has(getKey(part)))),
  );
}

/** Each label goes to the `label` field of the smallest outline that contains it. */
function attachLabels(outlines: readonly Outline[], labels: readonly Label[]): void {
  const closed = outlines.filter(({ polygons }) => polygons.length > 0);
  const searchOutlines = createSpatialIndex(closed, ({ polygons }) => getUnionBounds(polygons));
  for (const { text, position } of labels) {
    const [smallest] = searchOutlines(getBounds([position]))
      .filter(({ polygons }) => text && polygons.some((polygon) => containsPoint(polygon, position)))
      .sort((a, b) => getArea(a.polygons[0]) - getArea(b.polygons[0]));
    if (smallest) smallest.attributes.label = smallest.attributes.label ? `${smallest.attributes.label} ${text}` : text;
  }
}
