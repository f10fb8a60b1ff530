/** The newest built-ins that the app calls, by name. WebGPU is optional, so it is not among them. */
export function listMissingFeatures(): string[] {
  const isPresent = {
    Float16Array: 'Float16Array' in globalThis,
    'Intl.DurationFormat': 'DurationFormat' in Intl,
    Iterator: 'Iterator' in globalThis,
    'Map.getOrInsert': 'getOrInsert' in Map.prototype,
    OffscreenCanvas: 'OffscreenCanvas' in globalThis,
    'Symbol.asyncDispose': 'asyncDispose' in Symbol,
    'Uint8Array.toHex': 'toHex' in Uint8Array.prototype,
    WebAssembly: 'WebAssembly' in globalThis,
  };
  return Object.entries(isPresent).flatMap(([name, present]) => (present ? [] : [name]));
}
