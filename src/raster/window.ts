import {
  type Affine,
  composeAffines,
  createScaling,
  createTranslation,
  getAxisScales,
  invertAffine,
  transformRings,
} from '../geo/affine.ts';
import { type Bounds, createRectangle, getBounds } from '../geometry/polygon.ts';
import { createPixelAllocator, createPixels, getPixelWords, type Pixels } from '../platform/pixels.ts';
import { readRect } from './level.ts';
import type { Pyramid } from './pyramid.ts';
import type { Rect } from './rect.ts';

/** A pixel grid over an image, at any scale and rotation. */
export interface Grid {
  readonly width: number;
  readonly height: number;
  /** Maps the pixels of this grid to full-resolution image pixels. */
  readonly toImage: Affine;
}

/** The region of `grid` within a rectangle, which may extend beyond it. */
export function cropGrid(grid: Grid, { x, y, width, height }: Rect): Grid {
  return { width, height, toImage: composeAffines(createTranslation(x, y), grid.toImage) };
}

export function getBoundsInImage({ width, height, toImage }: Grid): Bounds {
  return getBounds(transformRings(toImage, [createRectangle(0, 0, width, height)])[0]);
}

export const getImageToGrid = (grid: Grid) => invertAffine(grid.toImage);

const MAX_IDLE_ALLOCATOR_COUNT = 2;
/** The source of a resampled window is up to four times its size, so its buffer is reused. */
const idleAllocators: ReturnType<typeof createPixelAllocator>[] = [];

/** Resamples `image` onto `grid`, from the coarsest level that is at least as fine as the grid. */
export async function readWindow(image: Pyramid, grid: Grid): Promise<Pixels> {
  const step = Math.min(...getAxisScales(grid.toImage));
  // The scale of an overview with odd dimensions is slightly off a power of two.
  const level = image.levels.findLast(({ scaleX }) => scaleX <= step * 1.01) ?? image.levels[0];
  const toLevel = composeAffines(grid.toImage, createScaling(1 / level.scaleX, 1 / level.scaleY));

  const [left, top] = [Math.round(toLevel[0]), Math.round(toLevel[3])];
  if (createTranslation(left, top).every((value, i) => Math.abs(value - toLevel[i]) < 1e-6)) {
    return readRect(level, { x: left, y: top, width: grid.width, height: grid.height });
  }

  // Only the region that the image covers is read, with a one-pixel margin for interpolation.
  const bounds = getBoundsInImage({ ...grid, toImage: toLevel });
  const x = Math.max(0, Math.floor(bounds.minX)) - 1;
  const y = Math.max(0, Math.floor(bounds.minY)) - 1;
  const width = Math.min(level.width, Math.ceil(bounds.maxX)) + 1 - x;
  const height = Math.min(level.height, Math.ceil(bounds.maxY)) + 1 - y;
  if (width <= 0 || height <= 0) return createPixels(grid.width, grid.height);
  const allocatePixels = idleAllocators.pop() ?? createPixelAllocator();
  const source = allocatePixels(width, height);
  await level.readInto(source, x, y);
  const result = resampleBilinear(
    source,
    grid,
    composeAffines(createTranslation(0.5, 0.5), toLevel, createTranslation(-x - 0.5, -y - 0.5)),
  );
  if (idleAllocators.length < MAX_IDLE_ALLOCATOR_COUNT) idleAllocators.push(allocatePixels);
  return result;
}

/** `t` maps a target pixel index to a source index. A pixel has data if its nearest source pixel has data. */
function resampleBilinear(pixels: Pixels, { width, height }: Grid, t: Affine): Pixels {
  const result = createPixels(width, height);
  const [source, target] = [getPixelWords(pixels), getPixelWords(result)];
  const [stride, lastX, lastY] = [pixels.width, pixels.width - 1, pixels.height - 1];
  const [stepX, stepY] = [t[1], t[4]];
  for (let row = 0, out = 0; row < height; row++) {
    const startX = t[0] + t[2] * row;
    const startY = t[3] + t[5] * row;
    for (let column = 0; column < width; column++, out++) {
      const x = startX + stepX * column;
      const y = startY + stepY * column;
      if (x < 0 || y < 0 || x >= lastX || y >= lastY) continue;
      const nearest = source[((y + 0.5) | 0) * stride + ((x + 0.5) | 0)];
      if (nearest === 0) continue;
      const i = (y | 0) * stride + (x | 0);
      const weightX = ((x - (x | 0)) * 256 + 0.5) | 0;
      const upper = mixColours(source[i] || nearest, source[i + 1] || nearest, weightX);
      const lower = mixColours(source[i + stride] || nearest, source[i + stride + 1] || nearest, weightX);
      target[out] = 0xff000000 | mixColours(upper, lower, ((y - (y | 0)) * 256 + 0.5) | 0);
    }
  }
  return result;
}

/** Interpolates between two colours by `weight`/256, with red and blue in one multiplication. */
function mixColours(from: number, to: number, weight: number): number {
  const redBlue = Math.imul(from & 0xff00ff, 256 - weight) + Math.imul(to & 0xff00ff, weight) + 0x800080;
  const green = (from & 0xff00) * (256 - weight) + (to & 0xff00) * weight + 0x8000;
  return ((redBlue >>> 8) & 0xff00ff) | ((green >> 8) & 0xff00);
}
