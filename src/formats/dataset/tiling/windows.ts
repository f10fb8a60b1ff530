import { composeAffines, invertAffine, transformRings } from '../../../geo/affine.ts';
import type { Polygon } from '../../../geometry/polygon.ts';
import { indexPolygons } from '../../../geometry/polygon-index.ts';
import { forEachSpan } from '../../../geometry/rasterise.ts';
import { RooftraceError } from '../../../i18n/error.ts';
import type { ImageInfo } from '../../../raster/image-info.ts';
import type { Grid } from '../../../raster/window.ts';
import { type Feature, getClassName, HOMESTEAD } from '../../../survey/shape.ts';
import type { TileObject } from '../annotation.ts';
import type { TileWindow } from './labels.ts';
import type { TileSource, TilingOptions } from './options.ts';

const MAX_TILE_COUNT = 2e6;

export const getExportClassName = (feature: Feature) => getClassName(feature) || 'building';

/** The windows that touch trusted ground, row by row. Those without an object are listed only if any are requested. */
export function listWindows(
  image: ImageInfo,
  grid: Grid,
  source: TileSource,
  classNames: readonly string[],
  { size, stride, emptyFraction }: TilingOptions,
): TileWindow[] {
  const crsToGrid = invertAffine(composeAffines(grid.toImage, image.placement.pixelToCrs));
  const toGrid = (polygon: Polygon) => transformRings(crsToGrid, polygon);
  // The last tile of a row is the first that reaches the edge, and is padded with void.
  const [columnCount, rowCount] = [grid.width, grid.height].map((length) =>
    Math.min(Math.ceil(length / stride), 1 + Math.max(0, Math.ceil((length - size) / stride))),
  );
  if (columnCount * rowCount > MAX_TILE_COUNT)
    throw new RooftraceError('dataset.tooManyTiles', { fileName: image.name, maxCount: MAX_TILE_COUNT });
  const getFirstTile = (start: number) => Math.max(0, Math.floor((start - size) / stride) + 1);
  const getLastTile = (end: number, count: number) => Math.min(count - 1, Math.floor((end - 1) / stride));

  const objectsByTile = new Map<number, TileObject[]>();
  for (const object of createObjects(source.features, classNames, toGrid)) {
    const addSpan = (y: number, start: number, end: number) => {
      for (let row = getFirstTile(y); row <= getLastTile(y + 1, rowCount); row++) {
        for (let column = getFirstTile(start); column <= getLastTile(end, columnCount); column++) {
          const objects = objectsByTile.get(row * columnCount + column);
          if (!objects) objectsByTile.set(row * columnCount + column, [object]);
          else if (objects.at(-1) !== object) objects.push(object);
        }
      }
    };
    for (const polygon of object.polygons) forEachSpan(polygon, grid, addSpan);
  }

  const findTrusted = source.trusted && indexPolygons(source.trusted.map(toGrid));
  const findUnknown = indexPolygons(source.unknown?.map(toGrid) ?? []);
  const indices = emptyFraction > 0 ? Array(columnCount * rowCount).keys() : objectsByTile.keys();
  return [...indices]
    .sort((a, b) => a - b)
    .flatMap((index) => {
      const x = (index % columnCount) * stride;
      const y = Math.floor(index / columnCount) * stride;
      const centres = { minX: x + 0.5, minY: y + 0.5, maxX: x + size - 0.5, maxY: y + size - 0.5 };
      const trusted = findTrusted?.(centres);
      if (trusted?.length === 0) return [];
      return { x, y, size, objects: objectsByTile.get(index) ?? [], trusted, unknown: findUnknown(centres) };
    });
}

/** The parts of one feature are one object. Homesteads come first, so that their buildings cover them. */
function createObjects(
  features: readonly Feature[],
  classNames: readonly string[],
  toGrid: (polygon: Polygon) => Polygon,
): TileObject[] {
  const getKey = (feature: Feature) =>
    feature.group === undefined ? feature : `${feature.group}/${getExportClassName(feature)}`;
  const isHomestead = ({ label }: TileObject) => Number(classNames[label - 1] === HOMESTEAD);
  return [...Map.groupBy(features, getKey).values()]
    .map((parts) => ({
      label: 1 + classNames.indexOf(getExportClassName(parts[0])),
      polygons: parts.map(({ polygon }) => toGrid(polygon)),
    }))
    .filter(({ label }) => label > 0)
    .sort((a, b) => isHomestead(b) - isHomestead(a));
}
