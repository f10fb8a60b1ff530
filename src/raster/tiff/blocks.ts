import { wrapErrors } from '../../i18n/error.ts';
import { runOnWorkers } from '../../platform/job.ts';
import { readRanges } from '../../platform/ranges.ts';
import { createRect, listGridRects, type Rect } from '../rect.ts';
import { type BlockDecoder, createDecoderFactory, type DecodedBlock } from './decoders.ts';
import type { Directory } from './directory.ts';

/**
 * Receives the planes of a block, or undefined for a block that a sparse file omits. They are valid only during the
 * call.
 */
type BlockVisitor = (block: Rect, planes?: readonly DecodedBlock[]) => void;

export type BlockReader = (blocks: readonly Rect[], visit: BlockVisitor) => Promise<void>;

const BATCH_BYTES = 2 ** 23;
/** One batch is fetched while another is decoded. */
const MAX_CONCURRENT_BATCHES = 2;
/** A batch ends with the block that takes it past `BATCH_BYTES`. */
const READ_BUFFER_BYTES = 1.25 * BATCH_BYTES;
const MAX_IDLE_BUFFER_COUNT = 12;

/** Shared by this thread's readers. A new buffer for each batch causes a full garbage collection every few batches. */
const idleReadBuffers: Uint8Array<ArrayBuffer>[] = [];

export const getBlockSize = ({ blockWidth, blockHeight }: Directory) => ({ width: blockWidth, height: blockHeight });

export const listBlocks = (directory: Directory) => listGridRects(createRect(0, 0, directory), getBlockSize(directory));

/** Byte range of each plane of a block. */
export function getBlockRanges(directory: Directory, { x, y }: Rect) {
  const { width, height, blockWidth, blockHeight, offsets, byteCounts } = directory;
  const [columns, rows] = [Math.ceil(width / blockWidth), Math.ceil(height / blockHeight)];
  return Array.from({ length: directory.planeCount }, (_, plane) => {
    const index = (plane * rows + y / blockHeight) * columns + x / blockWidth;
    return { offset: offsets[index], length: byteCounts[index] };
  });
}

export async function createBlockReader(directory: Directory): Promise<BlockReader> {
  const { file, image, height, planeCount } = directory;
  const createDecoder = await createDecoderFactory(directory);

  const decodeBatch = async (decoders: readonly BlockDecoder[], batch: readonly Rect[], visit: BlockVisitor) => {
    const buffer = idleReadBuffers.pop() ?? new Uint8Array(READ_BUFFER_BYTES);
    const stored = await readRanges(
      file,
      batch.flatMap((block) => getBlockRanges(directory, block)),
      buffer,
    );
    for (const [i, block] of batch.entries()) {
      const bytes = stored.slice(i * planeCount, (i + 1) * planeCount);
      // Tiles are padded to full size, but the last strip is not.
      const rows = image.isTiled ? block.height : Math.min(block.height, height - block.y);
      const decodePlane = (decode: BlockDecoder, plane: number) =>
        bytes[plane].length > 0
          ? decode(bytes[plane], rows)
          : { samples: new Uint8Array(block.width * rows), stride: 1 };
      visit(block, bytes.some(({ length }) => length > 0) ? await Promise.all(decoders.map(decodePlane)) : undefined);
    }
    if (idleReadBuffers.length < MAX_IDLE_BUFFER_COUNT) idleReadBuffers.push(buffer);
  };

  return (blocks, visit) => {
    const batches: Rect[][] = [];
    let bytes = Infinity;
    for (const block of blocks) {
      if (bytes >= BATCH_BYTES) {
        batches.push([]);
        bytes = 0;
      }
      batches[batches.length - 1].push(block);
      for (const { length } of getBlockRanges(directory, block)) bytes += length;
    }
    const decoderSets = Array.from({ length: MAX_CONCURRENT_BATCHES }, () =>
      Array.from({ length: planeCount }, createDecoder),
    );
    return wrapErrors('image.corrupt', { fileName: file.name }, () =>
      runOnWorkers(decoderSets, batches, (decoders, batch) => decodeBatch(decoders, batch, visit)),
    );
  };
}
