import { RooftraceError } from '../i18n/error.ts';
import { type ByteSource, createBlobSource, type FileRef, isUrl } from './files.ts';
import { openUrlSource } from './url-source.ts';

export async function openFile(file: FileRef): Promise<ByteSource> {
  if (typeof file !== 'string') return createBlobSource(file);
  if (!isUrl(file)) throw new RooftraceError('url.invalid', { url: file });
  return openUrlSource(file);
}
