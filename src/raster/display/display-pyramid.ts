import { createPixels, type Pixels } from '../../platform/pixels.ts';
import { createCachedPyramid } from '../cache.ts';
import { readRect } from '../level.ts';
import { completePyramid, type Pyramid, type PyramidLevel } from '../pyramid.ts';
import { clipRect, copyPixels, createRect, listGridRects, type Rect } from '../rect.ts';
import { type DisplayChunk, getTileKey } from './chunk-encoder.ts';
import { type DisplayLayout, getChunkIndex, getDisplayTileSize } from './layout.ts';
import { decodeResiduals } from './residuals.ts';
import { decodeDisplayTile } from './tile-codec.ts';

/** A pyramid that reads from `chunks`, and from the source file where a chunk is missing or was evicted. */
export function createDisplayPyramid(
  { levels }: Pyramid,
  layout: DisplayLayout,
  chunks: ReadonlyMap<number, DisplayChunk>,
): Pyramid {
  const createDisplayLevel = (source: PyramidLevel, level: number): PyramidLevel => {
    const block = getDisplayTileSize(layout, level);
    const readTile = async (rect: Rect) => {
      const chunk = chunks.get(getChunkIndex(layout, level, rect.x, rect.y));
      const cached = chunk && (await readCachedTile(chunk, level, rect).catch(() => undefined));
      return cached ?? readRect(source, rect);
    };
    const readInto = async (target: Pixels, x: number, y: number) => {
      const tiles = listGridRects(clipRect(createRect(x, y, target), source), block);
      await Promise.all(
        tiles.map(async (tile) => copyPixels(await readTile(clipRect(tile, source)), target, tile.x - x, tile.y - y)),
      );
    };
    return { ...source, block, readInto };
  };
  const { baseLevel, firstLevel, lastLevel } = layout;
  const finest = levels
    .slice(0, baseLevel + lastLevel + 1)
    .map((level, i) => (i < baseLevel + firstLevel ? level : createDisplayLevel(level, i - baseLevel)));
  return createCachedPyramid(completePyramid(finest));
}

async function readCachedTile({ tiles, bytes }: DisplayChunk, level: number, rect: Rect): Promise<Pixels> {
  const key = level > 0 ? getTileKey(level, rect) : getTileKey(1, { ...rect, x: rect.x / 2, y: rect.y / 2 });
  if (!tiles[key]) return createPixels(rect.width, rect.height);
  const [start, maskStart, residualStart, end] = tiles[key];
  const stored = new Uint8Array(await bytes.slice(start, level > 0 ? residualStart : end).arrayBuffer());
  const pixels = await decodeDisplayTile(
    stored.subarray(0, maskStart - start),
    stored.subarray(maskStart - start, residualStart - start),
  );
  return level > 0 ? pixels : decodeResiduals(pixels, stored.subarray(residualStart - start));
}
