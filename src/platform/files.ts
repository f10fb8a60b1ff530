/** A structured-cloneable file reference: a `File`, an HTTP(S) URL or, in Node, a path. */
export type FileRef = File | string;

/** Random access to a file of any size. */
export interface ByteSource {
  readonly name: string;
  readonly size: number;
  /** Returns fewer than `length` bytes at the end of the file. It may return a view of `buffer`, if that is large enough. */
  read(offset: number, length: number, buffer?: Uint8Array<ArrayBuffer>): Promise<Uint8Array<ArrayBuffer>>;
}

export const isUrl = (file: FileRef) => typeof file === 'string' && /^https?:\/\//i.test(file);

/** Base name without the directory, and without a URL's query, which may hold a secret. */
export function getFileName(file: FileRef): string {
  if (typeof file !== 'string') return file.name;
  const baseName = (isUrl(file) ? file.replace(/[?#].*/s, '') : file).split(/[\\/]/).findLast(Boolean) ?? file;
  // Unlike `decodeURIComponent`, this accepts a stray percent sign.
  return isUrl(file)
    ? (new URLSearchParams(`name=${baseName.replace(/[+&]/g, encodeURIComponent)}`).get('name') ?? baseName)
    : baseName;
}

export function createBlobSource(file: File): ByteSource {
  return {
    name: file.name,
    size: file.size,
    read: async (offset, length) => new Uint8Array(await file.slice(offset, offset + length).arrayBuffer()),
  };
}

export const readAll = (source: ByteSource) => source.read(0, source.size);

export const readText = async (source: ByteSource) => new TextDecoder().decode(await readAll(source));
