import { open, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { RooftraceError } from '../i18n/error.ts';
import { type ByteSource, createBlobSource, type FileRef, isUrl } from './files.ts';
import { openUrlSource } from './url-source.ts';

export async function openFile(file: FileRef): Promise<ByteSource> {
  if (typeof file !== 'string') return createBlobSource(file);
  if (isUrl(file)) return openUrlSource(file);
  const stats = await stat(file).catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'ENOENT' ? new RooftraceError('source.notFound', { fileName: file }) : error;
  });
  if (!stats.isFile()) throw new RooftraceError('source.isDirectory', { fileName: file });
  return {
    name: basename(file),
    size: stats.size,
    // Opening a handle for each read costs microseconds, and spares callers from closing the source.
    async read(offset, length, buffer) {
      const byteCount = Math.max(0, Math.min(length, stats.size - offset));
      const bytes = buffer && buffer.length >= byteCount ? buffer : new Uint8Array(byteCount);
      await using handle = await open(file);
      const { bytesRead } = await handle.read(bytes, 0, byteCount, offset);
      return bytes.subarray(0, bytesRead);
    },
  };
}
