import { createRectangle, getBounds, type Point, type Polygon } from '../../geometry/polygon.ts';
import type { Parcel } from '../parcels.ts';
import { createViewport, type FrameSize, getCentre, type Viewport } from './viewport.ts';

export interface MapSheet {
  readonly viewport: Viewport;
  /** Each parcel belongs to one sheet, and may also show in the margins of adjacent ones. */
  readonly parcels: readonly Parcel[];
}

export interface SeriesSheet extends MapSheet {
  /** The viewport without its margins. */
  readonly polygon: Polygon;
}

/** Adjacent sheets overlap by twice this, so that a parcel on a border shows whole on its own sheet. */
const MARGIN_METRES = 12;
const MAX_MARGIN_FRACTION = 0.2;

/** Sheets at one scale, from north to south and west to east, without those that have no parcel. */
export function createMapSeries(parcels: readonly Parcel[], scale: number, size: FrameSize): SeriesSheet[] {
  const [stepX, stepY] = [size.width, size.height]
    .map((millimetres) => (millimetres * scale) / 1000)
    .map((metres) => metres - 2 * Math.min(MARGIN_METRES, metres * MAX_MARGIN_FRACTION));
  const centres = parcels.map(({ polygon }) => getCentre(getBounds(polygon[0])));
  const extent = getBounds(centres);
  const columnCount = Math.floor((extent.maxX - extent.minX) / stepX) + 1;
  const rowCount = Math.floor((extent.maxY - extent.minY) / stepY) + 1;
  const [centreX, centreY] = getCentre(extent);
  const [west, north] = [centreX - (columnCount * stepX) / 2, centreY + (rowCount * stepY) / 2];
  const getCellIndex = ([x, y]: Point) =>
    Math.floor((north - y) / stepY) * columnCount + Math.floor((x - west) / stepX);
  return [...Map.groupBy(parcels, (_, index) => getCellIndex(centres[index]))]
    .sort(([a], [b]) => a - b)
    .map(([cell, members]) => {
      const x = west + ((cell % columnCount) + 0.5) * stepX;
      const y = north - (Math.floor(cell / columnCount) + 0.5) * stepY;
      const polygon = [createRectangle(x - stepX / 2, y - stepY / 2, stepX, stepY)];
      return { viewport: createViewport([x, y], scale, size), parcels: members, polygon };
    });
}
