/** RGBA, row by row from the top left. */
export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8ClampedArray<ArrayBuffer>;
}

export function createPixels(width: number, height: number): Pixels {
  return { width, height, data: new Uint8ClampedArray(width * height * 4) };
}

/** A view of the same buffer with one word per pixel: 0xAABBGGRR. */
export function getPixelWords({ data }: Pixels): Int32Array<ArrayBuffer> {
  return new Int32Array(data.buffer, data.byteOffset, data.length / 4);
}

/** Returns an allocator of zeroed pixels that reuses one buffer, avoiding page faults and garbage collection. */
export function createPixelAllocator(): (width: number, height: number) => Pixels {
  let memory = new Uint8ClampedArray();
  return (width, height) => {
    const length = width * height * 4;
    if (memory.length < length) memory = new Uint8ClampedArray(length);
    else memory.fill(0, 0, length);
    return { width, height, data: memory.subarray(0, length) };
  };
}
