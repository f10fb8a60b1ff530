import crc32 from 'crc-32';
import { computeSum } from '../../geometry/numbers.ts';
import type { Mask } from '../../geometry/rasterise.ts';
import { deflateRuns } from './deflate-runs.ts';
import { type Colour, PALETTE } from './palette.ts';

const SIGNATURE = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a);
/** Bit depth 8, colour type 3 (indexed), and no interlacing. */
const FORMAT = [8, 3, 0, 0, 0];

const encodeUint32BigEndian = (value: number) => Uint8Array.of(value >>> 24, value >>> 16, value >>> 8, value);

function encodeChunk(type: string, content: Uint8Array): Uint8Array[] {
  const name = new TextEncoder().encode(type);
  return [
    encodeUint32BigEndian(content.length),
    name,
    content,
    encodeUint32BigEndian(crc32.buf(content, crc32.buf(name))),
  ];
}

function encodePalette(palette: readonly Colour[]): Uint8Array[] {
  const colours = encodeChunk('PLTE', Uint8Array.from(palette.flatMap((colour) => colour.slice(0, 3))));
  const alphas = Uint8Array.from(palette, ([, , , alpha = 255]) => alpha);
  return alphas.every((alpha) => alpha === 255) ? colours : [...colours, ...encodeChunk('tRNS', alphas)];
}

const VOC_PALETTE_CHUNKS = encodePalette(PALETTE);
const END_CHUNK = encodeChunk('IEND', Uint8Array.of());

/** An indexed PNG, in VOC's palette by default. A general PNG library would take half of an export's time. */
export function encodePaletteMask(mask: Mask, palette?: readonly Colour[]): Uint8Array {
  const header = Uint8Array.of(...encodeUint32BigEndian(mask.width), ...encodeUint32BigEndian(mask.height), ...FORMAT);
  const parts = [
    SIGNATURE,
    ...encodeChunk('IHDR', header),
    ...(palette ? encodePalette(palette) : VOC_PALETTE_CHUNKS),
    ...encodeChunk('IDAT', deflateRuns(mask)),
    ...END_CHUNK,
  ];
  const file = new Uint8Array(computeSum(parts.map(({ length }) => length)));
  let offset = 0;
  for (const part of parts) {
    file.set(part, offset);
    offset += part.length;
  }
  return file;
}
