import type { Entry } from '@zip.js/zip.js';
import { RooftraceError, wrapErrors } from '../i18n/error.ts';
import type { ByteSource, FileRef } from '../platform/files.ts';
import { findEncoding } from './text.ts';

/** The files of a directory or a zip, by their paths with forward slashes. Each is opened on demand. */
export type FileTree = ReadonlyMap<string, () => Promise<FileRef>>;

export interface ZipEntry {
  readonly path: string;
  /** The declared size when unpacked. Extraction fails as soon as the data exceeds it. */
  readonly size: number;
  extract(): Promise<File>;
}

const MAX_ENTRY_BYTES = 1e9;

/** macOS leaves a resource fork beside each file in a zip or on a memory stick. */
export const isMacMetadata = (path: string) => /(^|\/)(__MACOSX\/|\._)/.test(path);

/** Reads only the central directory. */
export async function listZipEntries(file: ByteSource, encoding?: string): Promise<ZipEntry[]> {
  const { BlobWriter, Reader, ZipReader } = await import('@zip.js/zip.js/lib/zip-core-native.js');
  const reader = Object.assign(new Reader(file), { size: file.size, readUint8Array: file.read });
  const parameters = { fileName: file.name };
  const entries = await wrapErrors('zip.invalid', parameters, () =>
    new ZipReader(reader, { useWebWorkers: false }).getEntries(),
  );
  return entries.flatMap((entry) => {
    const path = decodeEntryName(entry, encoding).replaceAll('\\', '/');
    if (entry.directory || isMacMetadata(path)) return [];
    const extract = async () => {
      if (entry.uncompressedSize > MAX_ENTRY_BYTES)
        throw new RooftraceError('vector.fileTooLarge', { fileName: path, maxMegabytes: MAX_ENTRY_BYTES / 1e6 });
      const blob = await wrapErrors('zip.invalid', parameters, () => entry.getData<Blob>(new BlobWriter()));
      return new File([blob], path.slice(path.lastIndexOf('/') + 1));
    };
    return [{ path, size: entry.uncompressedSize, extract }];
  });
}

export const readZipTree = async (file: ByteSource): Promise<FileTree> =>
  new Map((await listZipEntries(file)).map(({ path, extract }) => [path, extract]));

/** A name that zip.js did not read as UTF-8 is in the code page of the system that wrote it, which a zip cannot declare. The default is GBK. */
function decodeEntryName({ filename, rawFilename, filenameUTF8 }: Entry, chosenEncoding = 'gbk'): string {
  const encoding = findEncoding(chosenEncoding)?.replace(/^utf.*/, 'gbk');
  return filenameUTF8 ? filename : new TextDecoder(encoding).decode(rawFilename);
}
