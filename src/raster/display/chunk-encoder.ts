import { createPixelAllocator, type Pixels } from '../../platform/pixels.ts';
import { listChunks } from '../chunks.ts';
import { downsampleInto } from '../downsample.ts';
import type { Pyramid } from '../pyramid.ts';
import { clipRect, copyPixels, createRect, listGridRects, type Rect } from '../rect.ts';
import { type DisplayLayout, getDisplayTileSize } from './layout.ts';
import { encodeResiduals } from './residuals.ts';
import { encodeDisplayTile } from './tile-codec.ts';

export interface DisplayChunk {
  readonly index: number;
  readonly bytes: Blob;
  /** For each tile, the offsets in `bytes` of its JPEG, mask, residuals and end. Tiles without data are omitted. */
  readonly tiles: Record<string, readonly number[]>;
}

/** Pixels with their position in a level. */
export type PositionedPixels = Pixels & Rect;

export const getTileKey = (level: number, { x, y }: Rect) => `${level}/${x}/${y}`;

/** Returns an encoder of one chunk at a time, which also returns the chunk's pixels at the coarsest level. */
export function createChunkEncoder({ levels }: Pyramid, layout: DisplayLayout) {
  const rects = listChunks(layout, layout.chunkSize);
  const allocators = Array.from({ length: layout.lastLevel + 1 }, createPixelAllocator);
  const allocateTile = createPixelAllocator();
  return async (index: number): Promise<{ chunk: DisplayChunk; region: PositionedPixels }> => {
    const { x, y, width, height } = rects[index];
    const padSide = (side: number) => Math.ceil(side / 2 ** layout.lastLevel) * 2 ** layout.lastLevel;
    let region: PositionedPixels = { ...allocators[0](padSide(width), padSide(height)), x, y };
    await levels[layout.baseLevel].readInto(region, x, y);

    const segments: Uint8Array[] = [];
    const tiles: DisplayChunk['tiles'] = {};
    let size = 0;
    const append = (segment: Uint8Array = new Uint8Array()) => {
      segments.push(segment);
      size += segment.length;
      return size;
    };
    for (let level = 1; level <= layout.lastLevel; level++) {
      const finer = region;
      region = { ...allocators[level](finer.width / 2, finer.height / 2), x: x >> level, y: y >> level };
      downsampleInto(finer, region);
      const fullLevel = levels[layout.baseLevel + level];
      for (const tile of listGridRects(
        clipRect(createRect(region.x, region.y, region), fullLevel),
        getDisplayTileSize(layout, level),
      )) {
        const rect = clipRect(tile, fullLevel);
        const [left, top] = [rect.x - region.x, rect.y - region.y];
        const pixels = allocateTile(rect.width, rect.height);
        copyPixels(region, pixels, -left, -top);
        const encoded = await encodeDisplayTile(pixels);
        if (!encoded) continue;
        const hasResiduals = level === 1 && layout.firstLevel === 0;
        const residuals = hasResiduals ? encodeResiduals(finer, region, left, top, rect.width, rect.height) : undefined;
        tiles[getTileKey(level, rect)] = [size, append(encoded.jpeg), append(encoded.mask), append(residuals)];
      }
    }
    return { chunk: { index, tiles, bytes: new Blob(segments as BlobPart[]) }, region };
  };
}
