import { RooftraceError } from '../i18n/error.ts';

/** Collects what `fill` writes and closes. The browser keeps a response's Blob on disk if it is large. */
export function streamToBlob<T>(fill: (stream: WritableStream<Uint8Array>) => Promise<T>): Promise<[Blob, T]> {
  const { readable, writable } = new TransformStream<Uint8Array>();
  const blob = new Response(readable).blob().catch((cause) => {
    throw new RooftraceError('vector.outOfStorage', undefined, { cause });
  });
  return Promise.all([blob, fill(writable)]);
}
