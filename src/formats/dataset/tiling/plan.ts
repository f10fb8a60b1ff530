import RBush from 'rbush';
import { composeAffines, IDENTITY, transformRings } from '../../../geo/affine.ts';
import { createReprojection, isLocalGrid, LON_LAT } from '../../../geo/crs.ts';
import { type Bounds, createRectangle, getBounds } from '../../../geometry/polygon.ts';
import { createSeededRandom } from '../../../platform/random.ts';
import { createGroundGrid, getMetresPerPixel, type ImageInfo } from '../../../raster/image-info.ts';
import type { Orthophoto } from '../../../raster/orthophoto.ts';
import type { Grid } from '../../../raster/window.ts';
import { HOMESTEAD } from '../../../survey/shape.ts';
import { checkClassCount } from '../object-list.ts';
import type { TileWindow } from './labels.ts';
import { type MeasuredWindow, measureWindows } from './measure.ts';
import type { TileSource, TilingOptions } from './options.ts';
import { type Split, splitByGround } from './split.ts';
import { getExportClassName, listWindows } from './windows.ts';

export interface PlannedTile extends TileWindow {
  readonly id: string;
  readonly split: Split;
}

export interface ImagePlan {
  readonly image: Orthophoto;
  readonly source: TileSource;
  readonly grid: Grid;
  readonly tiles: readonly PlannedTile[];
}

/** An export writes every tile of its plan, so a preview's counts are exact. */
export interface TilingPlan {
  readonly options: TilingOptions;
  readonly classNames: readonly string[];
  readonly images: readonly ImagePlan[];
}

/** Web Mercator's pixels are up to 0.7% off square on the ground, which does not justify resampling. */
const SQUARE_TOLERANCE = 0.01;
const D4_TRANSFORM_COUNT = 8;

export const countVariants = ({ split }: PlannedTile, { augments }: TilingOptions) =>
  augments && split === 'train' ? D4_TRANSFORM_COUNT : 1;

export function countTiles({ images, options }: TilingPlan): Record<Split, number> {
  const counts = { train: 0, val: 0 };
  for (const tile of images.flatMap(({ tiles }) => tiles)) counts[tile.split] += countVariants(tile, options);
  return counts;
}

/** Chooses the tiles and their splits. Classes are numbered in `classOrder`, and any others after those. */
export async function planTiles(
  inputs: readonly Pick<ImagePlan, 'image' | 'source'>[],
  options: TilingOptions,
  classOrder: readonly string[] = [],
): Promise<TilingPlan> {
  const usedNames = new Set(inputs.flatMap(({ source }) => source.features.map(getExportClassName)));
  const buildingNames = [...new Set([...classOrder, 'building', ...[...usedNames].sort()])].filter(
    (name) => usedNames.has(name) && name !== HOMESTEAD,
  );
  const classNames = buildingNames.length > 0 ? buildingNames : ['building'];
  if (options.hasHomesteads) classNames.push(HOMESTEAD);
  checkClassCount(classNames.length);

  const dropLeakingTiles = createSplitLeakFilter();
  const images: ImagePlan[] = [];
  for (const [index, { image, source }] of inputs.entries()) {
    const grid = createExportGrid(image, options);
    const windows = await measureWindows(image, grid, listWindows(image, grid, source, classNames, options));
    const stem = getAsciiStem(image.name) + (inputs.length > 1 ? `-${index + 1}` : '');
    const tiles = splitByGround(sampleEmptyWindows(windows, options.emptyFraction), options.size).map((tile) => ({
      ...tile,
      id: [stem, ...[tile.y, tile.x].map((start) => String(start).padStart(6, '0'))].join('_'),
    }));
    images.push({ image, source, grid, tiles: inputs.length > 1 ? dropLeakingTiles(image, grid, tiles) : tiles });
  }
  return { options, classNames, images };
}

function createExportGrid(image: ImageInfo, { metresPerPixel }: TilingOptions): Grid {
  if (metresPerPixel) return createGroundGrid(image, metresPerPixel);
  const [pixelWidth, pixelHeight] = getMetresPerPixel(image);
  const isSquare = Math.abs(pixelWidth / pixelHeight - 1) < SQUARE_TOLERANCE;
  return isSquare
    ? { width: image.width, height: image.height, toImage: IDENTITY }
    : createGroundGrid(image, Math.min(pixelWidth, pixelHeight));
}

/** Keeps every window with a building, and enough of the others to make up `emptyFraction` of the result. */
function sampleEmptyWindows(windows: readonly MeasuredWindow[], emptyFraction: number): MeasuredWindow[] {
  const emptyCount = windows.filter(({ buildingCount }) => buildingCount === 0).length;
  const probability =
    emptyFraction === 1 ? 1 : ((windows.length - emptyCount) * emptyFraction) / (1 - emptyFraction) / emptyCount;
  const random = createSeededRandom(1);
  return windows.filter(({ buildingCount }) => buildingCount > 0 || random() < probability);
}

/** Where two images cover the same ground, the later one loses the tiles that would put that ground in both splits. */
function createSplitLeakFilter() {
  const index = new RBush<Bounds & { tile: PlannedTile }>();
  return ({ placement }: ImageInfo, grid: Grid, tiles: readonly PlannedTile[]) => {
    if (isLocalGrid(placement.crs)) return tiles;
    const toCrs = composeAffines(grid.toImage, placement.pixelToCrs);
    const toLonLat = createReprojection(placement.crs, LON_LAT);
    const entries = tiles
      .map((tile) => {
        const [corners] = transformRings(toCrs, [createRectangle(tile.x, tile.y, tile.size, tile.size)]);
        return { ...getBounds(corners.map(toLonLat)), tile };
      })
      .filter((entry) => index.search(entry).every(({ tile }) => tile.split === entry.tile.split));
    index.load(entries);
    return entries.map(({ tile }) => tile);
  };
}

/** VOC readers split lists on spaces and often assume ASCII. */
function getAsciiStem(fileName: string): string {
  return (fileName.replace(/\.[^.]*$/, '').match(/[A-Za-z0-9]+/g) ?? ['tile']).join('-').slice(0, 60);
}
