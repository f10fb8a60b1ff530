import type { Rect } from '../raster/rect.ts';
import { type Axis, getTileStart, type Tile, type Tiling } from './tiling.ts';

/**
 * A rectangle of the grid whose probabilities are final. Along each axis, even blocks are a tile's interior and odd
 * blocks are overlaps of two tiles, so a tile's interior never waits for its neighbours.
 */
export interface BlendedBlock extends Rect {
  readonly id: number;
  /** The ids of the adjacent blocks. */
  readonly neighbours: {
    readonly left?: number;
    readonly right?: number;
    readonly above?: number;
    readonly below?: number;
  };
  /** The network's outputs for each pixel, from 0 to 255. */
  readonly values: Uint8Array;
}

/** Takes tiles in any order, and returns the blocks that each completes. Only incomplete overlaps are held. */
export function createBlender(
  { across, down }: Tiling,
  channels: number,
): (tile: Tile, values: Uint8Array) => BlendedBlock[] {
  const [columns, rows] = [2 * across.count - 1, 2 * down.count - 1];
  // Integer weights make the result independent of the order of tiles.
  const fullWeight = 2 * across.overlap * 2 * down.overlap;
  const pendingBlocks = new Map<number, { sums: Uint32Array; remainingTileCount: number }>();
  /** Returns the block's values when the last of its `tileCount` tiles has been added. */
  const blendOverlap = (id: number, tileCount: number, length: number, addTile: (sums: Uint32Array) => void) => {
    const block = pendingBlocks.get(id) ?? { sums: new Uint32Array(length), remainingTileCount: tileCount };
    addTile(block.sums);
    pendingBlocks.set(id, block);
    if (--block.remainingTileCount > 0) return undefined;
    pendingBlocks.delete(id);
    const blended = new Uint8Array(length);
    for (let i = 0; i < length; i++) blended[i] = block.sums[i] / fullWeight + 0.5;
    return blended;
  };

  return (tile, values) => {
    const blocks: BlendedBlock[] = [];
    for (const vertical of listSpans(down, tile.row)) {
      for (const horizontal of listSpans(across, tile.column)) {
        const [column, row] = [horizontal.index, vertical.index];
        const [width, height] = [horizontal.weights.length, vertical.weights.length];
        const id = row * columns + column;
        const isInterior = column % 2 === 0 && row % 2 === 0;
        const blended = isInterior
          ? copyInterior(values, tile, horizontal, vertical)
          : blendOverlap(id, (1 + (column % 2)) * (1 + (row % 2)), width * height * channels, (sums) =>
              accumulate(sums, values, tile, horizontal, vertical),
            );
        if (!blended) continue;
        const neighbours = {
          left: column > 0 ? id - 1 : undefined,
          right: column + 1 < columns ? id + 1 : undefined,
          above: row > 0 ? id - columns : undefined,
          below: row + 1 < rows ? id + columns : undefined,
        };
        blocks.push({ id, neighbours, x: horizontal.start, y: vertical.start, width, height, values: blended });
      }
    }
    return blocks;
  };
}

interface Span {
  readonly index: number;
  readonly start: number;
  readonly weights: Uint8Array;
}

/** A tile's weights in each block along an axis. They ramp down across an overlap, where the tile has least context. */
function listSpans(axis: Axis, tile: number): Span[] {
  const { overlap } = axis;
  const ramp = Uint8Array.from({ length: overlap }, (_, i) => 2 * i + 1);
  const [isFirst, isLast] = [tile === 0, tile === axis.count - 1];
  const start = getTileStart(axis, tile);
  const [interiorStart, interiorEnd] = [start + (isFirst ? 0 : overlap), start + axis.size - (isLast ? 0 : overlap)];
  return [
    ...(isFirst ? [] : [{ index: 2 * tile - 1, start, weights: ramp }]),
    { index: 2 * tile, start: interiorStart, weights: new Uint8Array(interiorEnd - interiorStart).fill(2 * overlap) },
    ...(isLast ? [] : [{ index: 2 * tile + 1, start: interiorEnd, weights: ramp.toReversed() }]),
  ];
}

function copyInterior(values: Uint8Array, tile: Tile, horizontal: Span, vertical: Span): Uint8Array {
  const channels = values.length / (tile.width * tile.height);
  const rowLength = horizontal.weights.length * channels;
  const interior = new Uint8Array(rowLength * vertical.weights.length);
  for (let y = 0; y < vertical.weights.length; y++) {
    const from = ((vertical.start - tile.y + y) * tile.width + horizontal.start - tile.x) * channels;
    interior.set(values.subarray(from, from + rowLength), y * rowLength);
  }
  return interior;
}

function accumulate(sums: Uint32Array, values: Uint8Array, tile: Tile, horizontal: Span, vertical: Span): void {
  const channels = values.length / (tile.width * tile.height);
  for (let y = 0, target = 0; y < vertical.weights.length; y++) {
    let from = ((vertical.start - tile.y + y) * tile.width + horizontal.start - tile.x) * channels;
    for (let x = 0; x < horizontal.weights.length; x++) {
      const weight = vertical.weights[y] * horizontal.weights[x];
      for (let channel = 0; channel < channels; channel++) sums[target++] += values[from++] * weight;
    }
  }
}
