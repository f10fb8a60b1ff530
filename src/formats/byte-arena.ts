const BLOCK_BYTES = 2 ** 16;

/** Returns an allocator of zeroed byte arrays that share large buffers. A buffer for each value costs more than encoding it. */
export function createByteArena(): (byteCount: number) => Uint8Array {
  let block = new ArrayBuffer(0);
  let offset = 0;
  return (byteCount) => {
    if (offset + byteCount > block.byteLength) {
      block = new ArrayBuffer(Math.max(BLOCK_BYTES, byteCount));
      offset = 0;
    }
    offset += byteCount;
    return new Uint8Array(block, offset - byteCount, byteCount);
  };
}
