import { type Crs, getMetresPerUnit } from '../../geo/crs.ts';
import type { Polygon } from '../../geometry/polygon.ts';
import { getAttribute } from '../../survey/shape.ts';
import type { Value } from '../vector/columns.ts';
import type { OutputLayer } from '../vector/data.ts';

export type OutputRow = readonly Value[];

/** Splits a list of corners between corners, because a spreadsheet's cell holds 32,767 characters. */
const MAX_CORNERS_LENGTH = 32_000;
const CORNERS_PER_CELL = /[\s\S]{1,32000}(?:; |$)/g;

/** A header, then a row for each feature that ends with its corners. */
export function* createRows({ columns, records }: OutputLayer, crs: Crs): Generator<OutputRow> {
  const digits = getMetresPerUnit(crs) ? 3 : 9;
  const formatCorners = (polygon: Polygon) =>
    polygon
      .map((ring) => ring.map(([x, y]) => `${x.toFixed(digits)} ${y.toFixed(digits)}`).join('; '))
      .join('; hole: ');
  yield [...columns.map(({ name }) => name), `corners (${crs.name})`];
  for (const { attributes, polygons } of records) {
    const corners = polygons.map((polygon) => `(${formatCorners(polygon)})`).join('; ');
    const cornerCells = corners.length > MAX_CORNERS_LENGTH ? (corners.match(CORNERS_PER_CELL) ?? []) : [corners];
    yield [...columns.map(({ name }) => getAttribute(attributes, name)), ...cornerCells];
  }
}
