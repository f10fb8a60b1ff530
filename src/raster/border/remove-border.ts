import { createPixels, getPixelWords, type Pixels } from '../../platform/pixels.ts';
import { createMemoryLevel, type Level, readRect } from '../level.ts';
import { buildPyramid, type Pyramid } from '../pyramid.ts';
import {
  clipRect,
  copyPixels,
  createRect,
  expandRect,
  forEachRow,
  intersectRects,
  listGridRects,
  type Rect,
} from '../rect.ts';
import { createBorderMap } from './border-map.ts';
import {
  BORDER,
  type BorderColour,
  CELL_SIZE,
  classifyCells,
  getDeviation,
  MAX_PIXEL_DEVIATION,
  MIXED,
  UNIFORM,
} from './cells.ts';

type BorderMap = ReturnType<typeof createBorderMap>;

const BORDER_COLOURS = [0, 255] as const;
const PROBE_SIZE = { width: 2 * CELL_SIZE, height: 2 * CELL_SIZE };
const DIAGONAL_STEPS = 32;
/** Reach of JPEG ringing from the border, in cells: one 16-pixel macroblock. */
const FRINGE_RADIUS = 2;
/** Where a border tapers to less than a cell along the edge, only pixels this close to its colour are removed. */
const MAX_SLIVER_DEVIATION = 2;

/**
 * Turns a white or black border into nodata, for an image that declares none. A border is present if it covers a
 * corner; it then includes all pixels of its colour that connect to the edge. `hasGaps` is true for a mosaic, whose
 * corners may lie outside every part.
 */
export function removeBorder({ levels }: Pyramid, hasGaps: boolean): Pyramid {
  let colours: Promise<BorderColour[]> | undefined;
  const getColours = () => {
    colours ??= findBorderColours(levels[0], hasGaps).catch(() => {
      // The block that failed reports its own error when it is read.
      return [];
    });
    return colours;
  };
  const wrapLevel = (level: Level): Level => {
    const maps: Partial<Record<BorderColour, BorderMap>> = {};
    const readInto = async (target: Pixels, x: number, y: number) => {
      await level.readInto(target, x, y);
      for (const colour of await getColours()) {
        maps[colour] ??= createBorderMap(level, colour);
        await clearBorderPixels(target, createRect(x, y, target), level, maps[colour], colour);
      }
    };
    return { ...level, readInto };
  };
  const [full, ...overviews] = levels.filter(({ isStored }) => isStored).map(wrapLevel);
  return buildPyramid(full, overviews);
}

async function findBorderColours(level: Level, hasGaps: boolean): Promise<BorderColour[]> {
  const [maxX, maxY] = [level.width - PROBE_SIZE.width, level.height - PROBE_SIZE.height];
  if (maxX < 0 || maxY < 0) return [];
  // A small JPEG or PNG is one block, and is decoded once for all four corners.
  const isOneBlock = level.block.width >= level.width && level.block.height >= level.height;
  const source = isOneBlock ? createMemoryLevel(await readRect(level, createRect(0, 0, level))) : level;
  const probeCorner = async (corner: number) => {
    for (let step = 0; step < (hasGaps ? DIAGONAL_STEPS : 1); step++) {
      const [u, v] = [corner & 1, corner >> 1].map((side) => Math.abs(side - step / (2 * DIAGONAL_STEPS)));
      const pixels = await readRect(source, createRect(Math.round(u * maxX), Math.round(v * maxY), PROBE_SIZE));
      if (!getPixelWords(pixels).includes(0)) return pixels;
    }
    return undefined;
  };
  const probes = await Promise.all([0, 1, 2, 3].map(probeCorner));
  return BORDER_COLOURS.filter((colour) =>
    probes.some((pixels) => pixels && classifyCells(pixels, colour).every((state) => state === UNIFORM)),
  );
}

async function clearBorderPixels(target: Pixels, targetRect: Rect, level: Level, map: BorderMap, colour: BorderColour) {
  const region = clipRect(targetRect, level);
  const cropTarget = (rect: Rect) => {
    const covered = intersectRects(rect, region);
    if (covered.width < rect.width || covered.height < rect.height) return undefined;
    const pixels = createPixels(rect.width, rect.height);
    copyPixels(target, pixels, targetRect.x - rect.x, targetRect.y - rect.y);
    return pixels;
  };
  for (const { x, y } of listGridRects(region, map.tileSize))
    await map.loadTile(x / CELL_SIZE, y / CELL_SIZE, cropTarget);

  const words = getPixelWords(target);
  const clearCell = (cell: Rect, maxDeviation: number) =>
    forEachRow(intersectRects(cell, region), targetRect, targetRect, (start, _, length) => {
      for (let i = start; i < start + length; i++) if (getDeviation(words[i], colour) <= maxDeviation) words[i] = 0;
    });
  const interior = expandRect(createRect(0, 0, level), -CELL_SIZE);
  for (const cell of listGridRects(region, { width: CELL_SIZE, height: CELL_SIZE })) {
    const [column, row] = [cell.x / CELL_SIZE, cell.y / CELL_SIZE];
    const pending = map.getState(column, row);
    const state = typeof pending === 'number' ? pending : await pending;
    if (state !== BORDER && state !== MIXED) continue;
    const inner = intersectRects(cell, interior);
    if (state === BORDER || (await isNearBorder(map, column, row))) clearCell(cell, MAX_PIXEL_DEVIATION);
    else if (inner.width * inner.height < CELL_SIZE ** 2) clearCell(cell, MAX_SLIVER_DEVIATION);
  }
}

async function isNearBorder(map: BorderMap, column: number, row: number): Promise<boolean> {
  for (let y = row - FRINGE_RADIUS; y <= row + FRINGE_RADIUS; y++) {
    for (let x = column - FRINGE_RADIUS; x <= column + FRINGE_RADIUS; x++) {
      const pending = map.getState(x, y);
      if ((typeof pending === 'number' ? pending : await pending) === BORDER) return true;
    }
  }
  return false;
}
