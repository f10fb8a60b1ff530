import { type Crs, getMetresPerUnit } from '../../geo/crs.ts';
import { createGeodesicAreaMeasure } from '../../geo/measure.ts';
import { createRectangle, getArea, getBounds, type Polygon } from '../../geometry/polygon.ts';

const CELL_METRES = 1000;
const CELL_DEGREES = 0.01;
/** In cells. A larger polygon is measured exactly. */
const MAX_EXTENT = 0.2;

/**
 * Returns a function that measures a polygon on the ellipsoid, in m². A building's area is its planar area times the
 * CRS's areal scale, interpolated between cells of about 1 km. That is within 1e-6 of the geodesic area, and far faster.
 */
export function createGroundAreaMeasure(crs: Crs): (polygon: Polygon) => number {
  const measureExactly = createGeodesicAreaMeasure(crs);
  const metresPerUnit = getMetresPerUnit(crs);
  const cellSize = metresPerUnit ? CELL_METRES / metresPerUnit : CELL_DEGREES;
  const scales = new Map<number, number>();
  const getScale = (column: number, row: number) =>
    scales.getOrInsertComputed(column * 2 ** 20 + row, () => {
      const cell = createRectangle((column - 0.5) * cellSize, (row - 0.5) * cellSize, cellSize, cellSize);
      return measureExactly([cell]) / cellSize ** 2;
    });
  return (polygon) => {
    const { minX, minY, maxX, maxY } = getBounds(polygon[0]);
    if (Math.max(maxX - minX, maxY - minY) > MAX_EXTENT * cellSize) return measureExactly(polygon);
    const x = (minX + maxX) / 2 / cellSize;
    const y = (minY + maxY) / 2 / cellSize;
    const column = Math.round(x);
    const row = Math.round(y);
    const scale = getScale(column, row);
    const correction =
      (getScale(column + 1, row) - scale) * (x - column) + (getScale(column, row + 1) - scale) * (y - row);
    return getArea(polygon) * (scale + correction) || measureExactly(polygon);
  };
}
