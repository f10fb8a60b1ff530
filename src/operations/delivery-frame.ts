import type { Crs } from '../geo/crs.ts';
import { createTransformer, type DatumShift } from '../geo/transformer.ts';
import { isTrueGrid, selectTrueGrid } from '../geo/true-grid.ts';
import type { Point } from '../geometry/polygon.ts';
import { createMessage, type Message } from '../i18n/catalog.ts';
import { RooftraceError } from '../i18n/error.ts';
import { createMetricFrame, transformFeatures } from './metric-frame.ts';
import { listFeatures, readSource, type Source, type SourceData } from './source.ts';

export interface DeliveryOptions {
  readonly source: Source;
  /** The grid of printed coordinates. By default it is the source's CRS, unless that is not true to scale. */
  readonly crs?: Crs;
  readonly shift?: DatumShift;
}

/** A frame on a grid that is true to scale near `origin`. */
export function createDeliveryFrame(
  data: Omit<SourceData, 'layers'>,
  origin: Point,
  { crs, shift }: Omit<DeliveryOptions, 'source'>,
) {
  if (crs && !isTrueGrid(crs, createTransformer(data.crs, crs, origin, shift)(origin))) {
    throw new RooftraceError('grid.notTrueToScale', { crsName: crs.name });
  }
  // A file keeps its own grid when it is printed over an image in another CRS.
  const { originalCrs = data.crs } = data;
  const grid = crs ?? selectTrueGrid(originalCrs, createTransformer(data.crs, originalCrs, origin, shift)(origin));
  const frame = createMetricFrame(data, origin, grid, shift);
  const isSubstituted = !crs && grid !== originalCrs;
  const parameters = { crsName: originalCrs.name, gridName: frame.grid.name };
  const warnings: Message[] = isSubstituted ? [createMessage('grid.substituted', parameters)] : [];
  return { frame, warnings };
}

/** The source's features in the metres of its delivery frame. */
export function projectSource(options: DeliveryOptions) {
  const data = readSource(options.source);
  const features = listFeatures(data);
  if (features.length === 0) throw new RooftraceError('source.empty');
  const { frame, warnings } = createDeliveryFrame(data, features[0].polygon[0][0], options);
  return {
    frame,
    warnings: [...(data.warnings ?? []), ...warnings],
    features: transformFeatures(features, frame.toMetres),
  };
}
