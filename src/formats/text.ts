import { RooftraceError } from '../i18n/error.ts';
import { type ByteSource, readAll } from '../platform/files.ts';

/** Windows code page numbers whose encodings have other labels in the Encoding Standard. */
const LABELS_BY_CODE_PAGE: Record<string, string> = {
  866: 'ibm866',
  932: 'shift_jis',
  936: 'gbk',
  949: 'euc-kr',
  950: 'big5',
  54936: 'gb18030',
  65001: 'utf-8',
};

/** The standard name for an encoding label or a code page ("936", "ANSI 1252", Esri's "88591"), if it is supported. */
export function findEncoding(label: string): string | undefined {
  const codePage = /^(?:ansi|oem|cp|ms|windows)?[ _-]*(\d+(?:-\d+)?)$/i.exec(label.trim())?.[1];
  const codePageLabel = codePage?.startsWith('8859')
    ? codePage.replace(/^8859-?/, 'iso-8859-')
    : codePage && (LABELS_BY_CODE_PAGE[codePage] ?? `windows-${codePage}`);
  try {
    return new TextDecoder(codePageLabel ?? label).encoding;
  } catch {
    return undefined;
  }
}

/** A strict decoder. `label` is the encoding that the user chose, or else the one that the file declares. */
export function createTextDecoder(fileName: string, label = 'utf-8') {
  const encoding = findEncoding(label);
  if (!encoding) throw new RooftraceError('text.unknownEncoding', { fileName, encoding: label });
  const decoder = new TextDecoder(encoding, { fatal: true });
  return (bytes?: Uint8Array, options?: TextDecodeOptions): string => {
    try {
      return decoder.decode(bytes, options);
    } catch (cause) {
      throw new RooftraceError('text.invalidBytes', { fileName, encoding: encoding.toUpperCase() }, { cause });
    }
  };
}

export const readText = async (file: ByteSource, encoding?: string) =>
  createTextDecoder(file.name, encoding)(await readAll(file));

const CHUNK_BYTES = 2 ** 18;

/** Decodes an XML file in chunks, in the `chosenEncoding` or else the one in its XML declaration. */
export async function* readXmlChunks(file: ByteSource, chosenEncoding?: string): AsyncGenerator<string> {
  const prolog = String.fromCharCode(...(await file.read(0, 200)));
  const declaredEncoding = /^\s*<\?xml[^>]*encoding\s*=\s*["']([^"']+)/.exec(prolog)?.[1];
  const decode = createTextDecoder(file.name, chosenEncoding ?? declaredEncoding);
  for (let offset = 0; offset < file.size; offset += CHUNK_BYTES)
    yield decode(await file.read(offset, CHUNK_BYTES), { stream: true });
  yield decode();
}

const PARTS_PER_CHUNK = 500;

/** Joins text in batches, because a string has a maximum length and a Blob is slow with many small parts. */
export function createTextBlob(parts: Iterable<string>, encode = (text: string): BlobPart => text): Blob {
  const chunks: Blob[] = [];
  const batch: string[] = [];
  const flush = () => chunks.push(new Blob([encode(batch.splice(0).join(''))]));
  for (const part of parts) if (batch.push(part) === PARTS_PER_CHUNK) flush();
  flush();
  return new Blob(chunks);
}

export const formatCodePoint = (character: string) =>
  `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;
