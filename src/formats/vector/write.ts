import { type Affine, getDeterminant } from '../../geo/affine.ts';
import { type Crs, getMetresPerUnit, isLocalGrid } from '../../geo/crs.ts';
import type { DatumShift } from '../../geo/transformer.ts';
import { computeSum } from '../../geometry/numbers.ts';
import { getArea, mapPoints, type Point, type Polygon } from '../../geometry/polygon.ts';
import { createMessage } from '../../i18n/catalog.ts';
import { RooftraceError } from '../../i18n/error.ts';
import { SQUARE_METRES_PER_MU } from '../../survey/features.ts';
import type { VectorFormat } from '../format.ts';
import { inferColumns } from './columns.ts';
import type { Column, Layer, OutputFile, OutputLayer, VectorData, WriteOptions } from './data.ts';
import { createGroundAreaMeasure } from './ground-area.ts';
import { getApproximateScale } from './make-valid.ts';
import { mergeTouchingParts } from './merge-parts.ts';
import { resolveOutputCrs } from './output-crs.ts';
import { joinParts } from './records.ts';

export interface ExportOptions extends WriteOptions {
  /** Replaces the data's own CRS. */
  readonly crs?: Crs;
  readonly shift?: DatumShift;
  /** Gives a local grid's scale, if its unit is not a metre. */
  readonly crsToGround?: Affine;
}

const AREA_COLUMNS = ['area_m2', 'area_mu', 'grid_m2'];

/** Writes features with their areas, in the requested CRS or the one that suits the format. */
export async function writeVector(
  data: VectorData,
  format: VectorFormat,
  options: ExportOptions = {},
): Promise<OutputFile[]> {
  const samplePoint = data.layers.find(({ features }) => features.length > 0)?.features[0].polygon[0][0];
  const { crs, move } = samplePoint
    ? resolveOutputCrs(format, data.crs, samplePoint, options)
    : { crs: data.crs, move: (point: Point) => point };
  if (!options.crs && format.crs === 'grid' && crs !== data.crs)
    options.onWarning?.(createMessage('vector.projectedForFormat', { formatName: format.name, crsName: crs.name }));
  const localScale = options.crsToGround ? Math.abs(getDeterminant(options.crsToGround)) : 1;
  const measureGroundArea = isLocalGrid(data.crs)
    ? (polygon: Polygon) => getArea(polygon) * localScale
    : createGroundAreaMeasure(data.crs);
  const metresPerUnit = isLocalGrid(crs) ? undefined : getMetresPerUnit(crs);
  const areaColumns = AREA_COLUMNS.slice(0, metresPerUnit ? 3 : 2).map((name): Column => ({ name, type: 'real' }));

  const sourceScale = getApproximateScale(data.crs);

  const createOutputLayer = (layer: Layer): OutputLayer => {
    const { features, columns } = setAsideAreaColumns(layer);
    const records = joinParts(features).map(({ polygons: parts, attributes }) => {
      const sourcePolygons = mergeTouchingParts(parts, sourceScale);
      const polygons = crs === data.crs ? sourcePolygons : sourcePolygons.map((polygon) => mapPoints(polygon, move));
      const gridArea = computeSum(polygons.map(getArea));
      if (!Number.isFinite(gridArea)) throw new RooftraceError('vector.outsideCrs', { crsName: crs.name });
      const groundArea = computeSum(sourcePolygons.map(measureGroundArea));
      if (!Number.isFinite(groundArea)) throw new RooftraceError('vector.outsideSourceCrs', { crsName: data.crs.name });
      // V8 is slow to add properties to a spread copy, so they exist from the start.
      const values = { area_m2: 0, area_mu: 0, grid_m2: 0, ...attributes };
      values.area_m2 = Math.round(groundArea * 100) / 100;
      values.area_mu = Math.round((groundArea / SQUARE_METRES_PER_MU) * 1e4) / 1e4;
      if (metresPerUnit) values.grid_m2 = Math.round(gridArea * metresPerUnit ** 2 * 100) / 100;
      return { polygons, attributes: values };
    });
    return { name: layer.name, records, columns: [...columns, ...(records.length > 0 ? areaColumns : [])] };
  };
  const layers = data.layers.filter(({ features }, i) => i === 0 || features.length > 0).map(createOutputLayer);
  const write = await format.loadWriter();
  return write(
    { crs, layers: layers.length > 0 ? layers : [{ name: 'buildings', columns: [], records: [] }] },
    options,
  );
}

/** The areas of an earlier export are recomputed. Another program's column of the same name is kept as `source_NAME`. */
function setAsideAreaColumns(layer: Layer) {
  const columns = inferColumns(layer.features, layer.columns);
  const clashes = columns.filter(({ name }) => AREA_COLUMNS.includes(name));
  const isEarlierExport = ['area_m2', 'area_mu'].every((name) => clashes.some((column) => column.name === name));
  if (isEarlierExport || clashes.length === 0)
    return { features: layer.features, columns: columns.filter((column) => !clashes.includes(column)) };
  const rename = (name: string) => (AREA_COLUMNS.includes(name) ? `source_${name}` : name);
  return {
    columns: columns.map(({ name, type }) => ({ name: rename(name), type })),
    features: layer.features.map((feature) => ({
      ...feature,
      attributes: Object.fromEntries(Object.entries(feature.attributes).map(([name, value]) => [rename(name), value])),
    })),
  };
}
