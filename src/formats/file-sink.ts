import { BlobReader, BlobWriter, ZipWriter } from '@zip.js/zip.js/lib/zip-core-native.js';
import { createStoredZipWriter } from './zip/stored-writer.ts';

/** Receives one file of a dataset. Paths use forward slashes. */
export type FileSink = (path: string, content: Uint8Array | string) => Promise<void>;

const ZIP_OPTIONS = { useWebWorkers: false, extendedTimestamp: false };

/** Streams the files that `fill` adds into a zip, and closes `output`. Files are not compressed, which suits JPEG and PNG. */
export async function writeZip<T>(output: WritableStream, fill: (sink: FileSink) => Promise<T>): Promise<T> {
  const writer = output.getWriter();
  const zip = createStoredZipWriter((chunk) => writer.write(chunk));
  let lastEntry: Promise<unknown> = Promise.resolve();
  try {
    const result = await fill(async (path, content) => {
      const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
      lastEntry = lastEntry.then(() => zip.add(path, bytes));
      await lastEntry;
    });
    await lastEntry;
    await zip.finish();
    await writer.close();
    return result;
  } catch (error) {
    await Promise.allSettled([lastEntry]);
    await Promise.allSettled([writer.abort(error)]);
    throw error;
  }
}

/** A compressed zip of a few files. */
export async function zipFiles(files: readonly (readonly [path: string, content: Blob])[]): Promise<Blob> {
  const zip = new ZipWriter(new BlobWriter('application/zip'), ZIP_OPTIONS);
  for (const [path, content] of files) await zip.add(path, new BlobReader(content));
  return zip.close();
}
