import type { Pixels } from './pixels.ts';

const MAX_CACHED_CANVAS_PIXELS = 2 ** 20;

let cachedContext: OffscreenCanvasRenderingContext2D | undefined;

/**
 * Reuses the canvas for tiles of one size, since creating one costs half as much as a decode. Do not hold it across an
 * await.
 */
function getCanvasContext(width: number, height: number): OffscreenCanvasRenderingContext2D {
  if (cachedContext?.canvas.width === width && cachedContext.canvas.height === height) return cachedContext;
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  if (!context) throw new Error('OffscreenCanvas.getContext returned no 2D context.');
  context.globalCompositeOperation = 'copy';
  if (width * height <= MAX_CACHED_CANVAS_PIXELS) cachedContext = context;
  return context;
}

export async function decodeImage(bytes: Uint8Array<ArrayBuffer>): Promise<Pixels> {
  const bitmap = await createImageBitmap(new Blob([bytes]), { colorSpaceConversion: 'none' });
  const { width, height } = bitmap;
  const context = getCanvasContext(width, height);
  context.drawImage(bitmap, 0, 0);
  bitmap.close();
  return { width, height, data: context.getImageData(0, 0, width, height).data };
}

export async function encodeJpeg({ width, height, data }: Pixels, quality: number): Promise<Uint8Array> {
  const context = getCanvasContext(width, height);
  context.putImageData(new ImageData(data, width, height), 0, 0);
  const blob = await context.canvas.convertToBlob({ type: 'image/jpeg', quality });
  return new Uint8Array(await blob.arrayBuffer());
}

export async function inflate(bytes: Uint8Array<ArrayBuffer>, size: number): Promise<Uint8Array<ArrayBuffer>> {
  const { readable, writable } = new DecompressionStream('deflate');
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  // A write failure also rejects `reader.read()`, where it is handled.
  Promise.all([writer.write(bytes), writer.close()]).catch(() => {});
  const output = new Uint8Array(size);
  let length = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    output.set(chunk.value, length);
    length += chunk.value.length;
  }
  return output.subarray(0, length);
}

export async function deflate(bytes: Uint8Array<ArrayBuffer>): Promise<Uint8Array<ArrayBuffer>> {
  const compressed = new Response(bytes).body?.pipeThrough(new CompressionStream('deflate'));
  return new Uint8Array(await new Response(compressed).arrayBuffer());
}
