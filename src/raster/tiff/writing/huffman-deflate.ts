import { assignCodes, computeCodeLengths, reverseBits } from './huffman-code.ts';

const END_OF_BLOCK = 256;
/** Prime, so that the sample does not alias with the rows of a tile. */
const HISTOGRAM_STEP = 7;
const ADLER_MODULUS = 65_521;
/** Words whose sums of sums fit in 16 bits: 255 · 22 · 23 / 2 < 65,536. */
const ADLER_RUN = 22;
const MAX_OVERHEAD_BYTES = 256;

let workspace = new Uint8Array();

/**
 * Compresses the bytes of `words` to a zlib stream of one Huffman block without matches, which the predictor residuals
 * of a photograph hardly contain. It is several times faster than zlib's own Huffman-only strategy.
 */
export function deflateLiterals(words: Int32Array): Uint8Array<ArrayBuffer> {
  const lengths = computeCodeLengths(sampleByteCounts(words));
  const codes = assignCodes(lengths);
  if (workspace.length < words.length * 6 + MAX_OVERHEAD_BYTES)
    workspace = new Uint8Array(words.length * 6 + MAX_OVERHEAD_BYTES);
  const view = new DataView(workspace.buffer);

  let position = 0;
  const writeBits = (value: number, bitCount: number) => {
    const pending = workspace[position >> 3] & ((1 << (position & 7)) - 1);
    view.setInt32(position >> 3, pending | (value << (position & 7)), true);
    position += bitCount;
  };
  writeBits(0x0178, 16); // zlib header
  writeBits(0b101, 3); // final block, dynamic codes
  writeBits(0, 10); // 257 literal codes and 1 distance code
  writeBits(15, 4); // 19 code length codes: none for the three repeat symbols, and 4 bits for each length
  for (let symbol = 0; symbol < 19; symbol++) writeBits(symbol < 3 ? 0 : 4, 3);
  for (const length of [...lengths, 1]) writeBits(reverseBits(length, 4), 4);
  position = writeLiterals(new Uint16Array(words.buffer, words.byteOffset, 2 * words.length), codes, view, position);
  writeBits(codes[END_OF_BLOCK] >> 4, lengths[END_OF_BLOCK]);
  const end = Math.ceil(position / 8);
  view.setInt32(end, computeAdler32(words));
  return workspace.slice(0, end + 4);
}

function sampleByteCounts(words: Int32Array): Int32Array {
  const counts = new Int32Array(END_OF_BLOCK + 1);
  for (let i = 0, length = words.length | 0; i < length; i += HISTOGRAM_STEP) {
    const word = words[i];
    counts[word & 0xff]++;
    counts[(word >> 8) & 0xff]++;
    counts[(word >> 16) & 0xff]++;
    counts[word >>> 24]++;
  }
  return counts;
}

/** Returns the new bit position. Each pair of codes is stored as a whole word, which avoids a branch on its length. */
function writeLiterals(pairs: Uint16Array, codes: Int32Array, output: DataView, position: number): number {
  let offset = position >> 3;
  let bitCount = position & 7;
  let bits = output.getUint8(offset) & ((1 << bitCount) - 1);
  for (let i = 0, pairCount = pairs.length | 0; i < pairCount; i++) {
    const pair = pairs[i];
    const first = codes[pair & 0xff];
    const second = codes[pair >> 8];
    bits |= ((first >> 4) | ((second >> 4) << (first & 15))) << bitCount;
    bitCount = (bitCount + (first & 15) + (second & 15)) | 0;
    output.setInt32(offset, bits, true);
    offset = (offset + (bitCount >> 3)) | 0;
    bits >>= bitCount & 24;
    bitCount &= 7;
  }
  return offset * 8 + bitCount;
}

/** Sums each of a word's four byte positions separately, two to a 32-bit accumulator, and combines them once for each run. */
function computeAdler32(words: Int32Array): number {
  const addHalves = (sums: number) => (sums & 0xffff) + (sums >>> 16);
  let low = 1;
  let high = 0;
  for (let i = 0, length = words.length | 0; i < length;) {
    const wordCount = Math.min(ADLER_RUN, length - i);
    let evenSums = 0;
    let oddSums = 0;
    let evenSumsOfSums = 0;
    let oddSumsOfSums = 0;
    for (const end = i + wordCount; i < end; i++) {
      const word = words[i];
      evenSums = (evenSums + (word & 0xff00ff)) | 0;
      oddSums = (oddSums + ((word >> 8) & 0xff00ff)) | 0;
      evenSumsOfSums = (evenSumsOfSums + evenSums) | 0;
      oddSumsOfSums = (oddSumsOfSums + oddSums) | 0;
    }
    // The byte at position p of a word enters the second sum p times less often than the byte at position 0.
    const correction = (oddSums & 0xffff) + 2 * (evenSums >>> 16) + 3 * (oddSums >>> 16);
    high =
      (high + 4 * (wordCount * low + addHalves(evenSumsOfSums) + addHalves(oddSumsOfSums)) - correction) %
      ADLER_MODULUS;
    low = (low + addHalves(evenSums) + addHalves(oddSums)) % ADLER_MODULUS;
  }
  return (high << 16) | low;
}
