/** Two codes and up to seven pending bits fit in one 32-bit word. */
const MAX_CODE_LENGTH = 12;
const SYMBOL_BITS = 9;

/**
 * Huffman code lengths of at most `MAX_CODE_LENGTH` bits. Every symbol gets a code, even if its count is 0.
 * Counts must be below 2²².
 */
export function computeCodeLengths(counts: Int32Array): Uint8Array {
  const total = counts.reduce((sum, count) => sum + count, 0);
  // Raising the smallest counts flattens the tree.
  for (let minCount = 1 + (total >> MAX_CODE_LENGTH); ; minCount *= 2) {
    const lengths = computeTreeDepths(counts.map((count) => Math.max(count, minCount)));
    if (lengths.every((length) => length <= MAX_CODE_LENGTH)) return lengths;
  }
}

/** The two-queue construction: leaves sorted by weight, followed by internal nodes in order of creation. */
function computeTreeDepths(counts: Int32Array): Uint8Array {
  const leafCount = counts.length;
  // Each key is a count above its symbol, because a typed array sorts far faster without a comparator.
  const keys = counts.map((count, symbol) => (count << SYMBOL_BITS) | symbol).sort();
  const weights = new Int32Array(2 * leafCount - 1);
  for (let leaf = 0; leaf < leafCount; leaf++) weights[leaf] = keys[leaf] >> SYMBOL_BITS;
  const parents = new Int32Array(weights.length);
  for (let node = leafCount, nextLeaf = 0, nextInternal = leafCount; node < weights.length; node++) {
    for (let side = 0; side < 2; side++) {
      const takesLeaf = nextLeaf < leafCount && (nextInternal === node || weights[nextLeaf] <= weights[nextInternal]);
      const child = takesLeaf ? nextLeaf++ : nextInternal++;
      weights[node] += weights[child];
      parents[child] = node;
    }
  }
  const depths = new Uint8Array(weights.length);
  for (let node = weights.length - 2; node >= 0; node--) depths[node] = depths[parents[node]] + 1;
  const lengths = new Uint8Array(leafCount);
  for (let leaf = 0; leaf < leafCount; leaf++) lengths[keys[leaf] & ((1 << SYMBOL_BITS) - 1)] = depths[leaf];
  return lengths;
}

/** Canonical codes (RFC 1951, 3.2.2) as `code << 4 | length`, bit-reversed for output with the lowest bit first. */
export function assignCodes(lengths: Uint8Array): Int32Array {
  const entries = new Int32Array(lengths.length);
  for (let length = 1, code = 0; length <= MAX_CODE_LENGTH; length++, code <<= 1) {
    for (let symbol = 0; symbol < lengths.length; symbol++) {
      if (lengths[symbol] === length) entries[symbol] = (reverseBits(code++, length) << 4) | length;
    }
  }
  return entries;
}

export function reverseBits(value: number, bitCount: number): number {
  let reversed = 0;
  for (let bit = 0; bit < bitCount; bit++) reversed = (reversed << 1) | ((value >> bit) & 1);
  return reversed;
}
