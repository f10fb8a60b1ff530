import type { Mask } from '../../geometry/rasterise.ts';

// A mask is a few long runs, so its zlib stream and checksum can be written run by run. A general compressor visits
// every byte several times, and took a quarter of an export's time. The codes are RFC 1951's fixed ones.

const MIN_MATCH = 3;
const MAX_MATCH = 258;
const ADLER_BASE = 65_521;
const END_OF_BLOCK = 256;

/** A code's bits in stream order, and its length. */
type Code = readonly [bits: number, count: number];

function getFixedCode(symbol: number): Code {
  const [first, start, count] = (
    [
      [280, 0xc0, 8],
      [256, 0, 7],
      [144, 0x190, 9],
      [0, 0x30, 8],
    ] as const
  ).find(([first]) => symbol >= first) as readonly number[];
  const digits = [...(start + symbol - first).toString(2).padStart(count, '0')];
  return [Number.parseInt(digits.reverse().join(''), 2), count];
}

const LITERALS = Array.from({ length: 256 }, (_, value) => getFixedCode(value));

/** For each length, a repeat of the byte before: the length's symbol, its extra bits, and five zeros for a distance of 1. */
const REPEATS = Array.from({ length: MAX_MATCH + 1 }, (_, length): Code => {
  const excess = Math.max(0, length - MIN_MATCH);
  const extra = length === MAX_MATCH ? 0 : Math.max(0, 29 - Math.clz32(excess));
  const [bits, count] = getFixedCode(length === MAX_MATCH ? 285 : 257 + 4 * extra + (excess >> extra));
  return [bits | ((excess & ((1 << extra) - 1)) << count), count + extra + 5];
});

/** A PNG's image data: the zlib stream of a mask's rows, each after a zero for “no filter”. */
export function deflateRuns({ width, height, data }: Mask): Uint8Array {
  const output = [0x78, 0x01];
  // The pending bits start as the header of a final block with fixed Huffman codes.
  let [pending, pendingCount, sum, sumOfSums] = [0b011, 3, 1, 0];
  const put = (code: Code) => {
    pending |= code[0] << pendingCount;
    for (pendingCount += code[1]; pendingCount >= 8; pendingCount -= 8, pending >>>= 8) output.push(pending & 255);
  };
  const putRun = (value: number, length: number) => {
    const unreducedSum = sumOfSums + length * sum + (value * length * (length + 1)) / 2;
    // The sum can exceed 32 bits, where `%` is slow.
    sumOfSums = (unreducedSum - Math.floor(unreducedSum / ADLER_BASE) * ADLER_BASE) | 0;
    sum = (sum + value * length) % ADLER_BASE;
    put(LITERALS[value]);
    let remaining = length - 1;
    for (; remaining >= MIN_MATCH; remaining -= MAX_MATCH) put(REPEATS[Math.min(remaining, MAX_MATCH)]);
    for (; remaining > 0; remaining--) put(LITERALS[value]);
  };

  const view = new DataView(data.buffer, data.byteOffset, data.length);
  for (let start = 0, rowEnd = width; rowEnd <= width * height; rowEnd += width) {
    putRun(0, 1);
    while (start < rowEnd) {
      const value = data[start];
      const repeatedValue = Math.imul(value, 0x01010101);
      let end = start + 1;
      while (end + 4 <= rowEnd && view.getInt32(end, true) === repeatedValue) end += 4;
      while (end < rowEnd && data[end] === value) end++;
      putRun(value, end - start);
      start = end;
    }
  }
  put(getFixedCode(END_OF_BLOCK));
  if (pendingCount > 0) output.push(pending);
  output.push(sumOfSums >> 8, sumOfSums & 255, sum >> 8, sum & 255);
  return new Uint8Array(output);
}
