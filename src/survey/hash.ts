/**
 * A 52-bit non-cryptographic hash of a value's JSON. Stored ids and versions derive from it, so its output must never
 * change.
 */
export function hashValue(value: unknown): number {
  const text = JSON.stringify(value);
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (let i = 0; i < text.length; i++) {
    low = Math.imul(low ^ text.charCodeAt(i), 0x01000193);
    high = mixBits(high + low);
  }
  return (high >>> 12) * 2 ** 32 + (mixBits(low ^ text.length) >>> 0);
}

function mixBits(bits: number): number {
  const product = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  return product ^ (product >>> 13);
}
