const CLEAR = 256;
const END = 257;
const FIRST_FREE = 258;
const MAX_WIDTH = 12;
const TABLE_SIZE = 1 << MAX_WIDTH;
/** The workspace holds the 256 single bytes, then the output, room to overshoot it, and the input. */
const OUTPUT_START = 256;
const OVERSHOOT = TABLE_SIZE + 8;

// Each table entry is a span of the workspace, stored as an offset and a length.
const TABLE = Int32Array.from({ length: 2 * (TABLE_SIZE + 1) }, (_, i) => (i % 2 === 0 ? i / 2 : 1));

/** Decodes TIFF LZW to `size` bytes, or fewer if the input ends. The result is valid until the next call. */
export function createLzwDecoder(): (input: Uint8Array, size: number) => Uint8Array<ArrayBuffer> {
  let workspace = new Uint8Array();
  return (input, size) => {
    const inputStart = OUTPUT_START + size + OVERSHOOT;
    if (workspace.length < inputStart + input.length + 4) {
      workspace = new Uint8Array(inputStart + Math.ceil(input.length * 1.25) + 4);
      for (let byte = 0; byte < 256; byte++) workspace[byte] = byte;
    }
    // A download that stopped early can leave zeros, which would otherwise decode to a black image.
    if (input[0] !== CLEAR >> 1) throw new Error('an LZW block does not start with a clear code');
    workspace.set(input, inputStart);
    const end = expand(new DataView(workspace.buffer), inputStart, inputStart + input.length, OUTPUT_START + size);
    return workspace.subarray(OUTPUT_START, Math.min(end, OUTPUT_START + size));
  };
}

/**
 * In photographs, codes expand to one to four bytes at random, so a branch on their kind or length is mispredicted.
 * Each code therefore copies eight bytes, and the next code overwrites the surplus.
 */
function expand(memory: DataView, inputStart: number, inputEnd: number, outputEnd: number): number {
  // A local table reference and 32-bit coercions let V8 omit its checks.
  const table = TABLE;
  const end = outputEnd | 0;
  let read = inputStart | 0;
  let bit = 0;
  let written = OUTPUT_START;
  let width = 9;
  let next = FIRST_FREE;
  // Each iteration decodes a run of codes of one width, so that the inner loop need not check the width or the input.
  while (written < end) {
    const availableCodeCount = Math.floor(((inputEnd - read) * 8 - bit) / width);
    if (availableCodeCount === 0) break;
    const runEnd = Math.min(width < MAX_WIDTH ? 1 << width : TABLE_SIZE + 1, next + availableCodeCount) | 0;
    let code = 0;
    while (next < runEnd && written < end) {
      code = ((memory.getInt32((read + (bit >> 3)) | 0) << (bit & 7)) >>> (32 - width)) | 0;
      bit = (bit + width) | 0;
      if (code >> 1 === CLEAR >> 1) break;
      if (code >= next) throw new Error('invalid LZW code');
      const from = table[code << 1];
      const length = table[(code << 1) | 1];
      memory.setInt32(written, memory.getInt32(from, true), true);
      memory.setInt32((written + 4) | 0, memory.getInt32((from + 4) | 0, true), true);
      for (let i = 8; i < length; i += 4)
        memory.setInt32((written + i) | 0, memory.getInt32((from + i) | 0, true), true);
      // The KwKwK case: the newest entry ends with its own first byte.
      if (((from + length) | 0) > written) memory.setUint8(written + length - 1, memory.getUint8(from));
      table[next << 1] = written;
      table[(next << 1) | 1] = (length + 1) | 0;
      written = (written + length) | 0;
      next = (next + 1) | 0;
    }
    if (code === END) break;
    read = (read + (bit >> 3)) | 0;
    bit &= 7;
    width = code === CLEAR ? 9 : Math.min(MAX_WIDTH, width + 1);
    next = code === CLEAR ? FIRST_FREE : Math.min(TABLE_SIZE, next);
  }
  return written;
}
