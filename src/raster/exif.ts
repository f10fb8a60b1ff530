import type { Affine } from '../geo/affine.ts';
import type { ByteSource } from '../platform/files.ts';

/** Exif follows at most a JFIF segment, and a segment is under 64 KiB. */
const HEADER_BYTES = 2 ** 17;
const JPEG_SIGNATURE = 0xffd8;
const APP1_MARKER = 0xffe1;
const EXIF_SIGNATURE = 0x45786966;
const ORIENTATION_TAG = 0x112;
const ENTRY_BYTES = 12;

/** For each orientation from 1 to 8: from the unit square of the upright image to that of the stored one. */
const UPRIGHT_TO_STORED: readonly Affine[] = [
  [0, 1, 0, 0, 0, 1],
  [1, -1, 0, 0, 0, 1],
  [1, -1, 0, 1, 0, -1],
  [0, 1, 0, 1, 0, -1],
  [0, 0, 1, 0, 1, 0],
  [0, 0, 1, 1, -1, 0],
  [1, 0, -1, 1, -1, 0],
  [1, 0, -1, 0, 1, 0],
];

export const getUprightToStored = (orientation = 1) => UPRIGHT_TO_STORED[orientation - 1] ?? UPRIGHT_TO_STORED[0];

/** Undefined unless `file` is a JPEG with a readable Exif orientation. */
export async function readExifOrientation(file: ByteSource): Promise<number | undefined> {
  if (!/\.jpe?g$/i.test(file.name)) return undefined;
  const bytes = await file.read(0, HEADER_BYTES);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  try {
    if (view.getUint16(0) !== JPEG_SIGNATURE) return undefined;
    let offset = 2;
    while (view.getUint16(offset) !== APP1_MARKER || view.getUint32(offset + 4) !== EXIF_SIGNATURE)
      offset += 2 + view.getUint16(offset + 2);
    const tiffStart = offset + 10;
    const isLittleEndian = view.getUint8(tiffStart) === 0x49;
    const directory = tiffStart + view.getUint32(tiffStart + 4, isLittleEndian);
    const entries = Array.from(
      { length: view.getUint16(directory, isLittleEndian) },
      (_, i) => directory + 2 + i * ENTRY_BYTES,
    );
    const entry = entries.find((start) => view.getUint16(start, isLittleEndian) === ORIENTATION_TAG);
    return entry && view.getUint16(entry + 8, isLittleEndian);
  } catch {
    // A read past the header means that there is no Exif segment, or a damaged one.
    return undefined;
  }
}
