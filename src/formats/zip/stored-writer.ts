import crc32 from 'crc-32';

// A dataset is tens of thousands of small files. zip.js runs each through its own streams, which takes a quarter of an
// export's time in a browser. The layouts are those of PKWARE's APPNOTE, section 4.3.

const CHUNK_BYTES = 2 ** 22;
const MAX_UINT16 = 0xffff;
const MAX_UINT32 = 0xffffffff;
const DEFAULT_VERSION = 20;
const ZIP64_VERSION = 45;
const UTF8_NAMES_FLAG = 0x800;

/** Little-endian integers of the given sizes in bytes. A value too large for its size is saturated, as ZIP64 requires. */
function encodeIntegers(byteCounts: readonly number[], values: readonly number[]): number[] {
  const bytes: number[] = [];
  for (const [index, byteCount] of byteCounts.entries()) {
    let value = Math.min(values[index], 256 ** byteCount - 1);
    for (let i = 0; i < byteCount; i++, value = Math.floor(value / 256)) bytes.push(value % 256);
  }
  return bytes;
}

function encodeDosTimestamp(date: Date): number {
  const day = ((date.getFullYear() - 1980) << 9) | ((date.getMonth() + 1) << 5) | date.getDate();
  return day * 0x10000 + ((date.getHours() << 11) | (date.getMinutes() << 5) | (date.getSeconds() >> 1));
}

function encodeEndRecords(entryCount: number, start: number, end: number): Uint8Array {
  const directory = [entryCount, entryCount, end - start, start];
  const record = encodeIntegers([4, 4, 2, 2, 4, 4, 2], [0x06054b50, 0, ...directory, 0]);
  if (entryCount < MAX_UINT16 && end < MAX_UINT32) return Uint8Array.from(record);
  return Uint8Array.from([
    ...encodeIntegers([4, 8, 2, 2, 8, 8, 8, 8, 8], [0x06064b50, 44, ZIP64_VERSION, ZIP64_VERSION, 0, ...directory]),
    ...encodeIntegers([4, 4, 8, 4], [0x07064b50, 0, end, 1]),
    ...record,
  ]);
}

/** Writes a zip without compression, in large chunks. Calls must not overlap. `write` may keep its argument. */
export function createStoredZipWriter(write: (chunk: Uint8Array) => Promise<void>) {
  const timestamp = encodeDosTimestamp(new Date());
  const nameEncoder = new TextEncoder();
  const directoryEntries = new Map<string, Uint8Array>();
  let chunk = new Uint8Array(CHUNK_BYTES);
  let size = 0;

  async function append(bytes: Uint8Array): Promise<void> {
    for (let start = 0; start < bytes.length;) {
      const part = bytes.subarray(start, start + CHUNK_BYTES - (size % CHUNK_BYTES));
      chunk.set(part, size % CHUNK_BYTES);
      start += part.length;
      size += part.length;
      if (size % CHUNK_BYTES > 0) continue;
      await write(chunk);
      chunk = new Uint8Array(CHUNK_BYTES);
    }
  }

  return {
    async add(path: string, content: Uint8Array): Promise<void> {
      if (directoryEntries.has(path)) throw new Error(`The zip already has an entry "${path}".`);
      if (content.length >= MAX_UINT32) throw new RangeError(`The zip entry "${path}" has 4 GiB or more.`);
      const name = nameEncoder.encode(path);
      const extra = size < MAX_UINT32 ? [] : encodeIntegers([2, 2, 8], [1, 8, size]);
      const version = extra.length > 0 ? ZIP64_VERSION : DEFAULT_VERSION;
      const description = encodeIntegers(
        [2, 2, 2, 4, 4, 4, 4, 2],
        [version, UTF8_NAMES_FLAG, 0, timestamp, crc32.buf(content) >>> 0, content.length, content.length, name.length],
      );
      // Made on Unix with mode 644, because unzip reads an MS-DOS entry's name in a legacy code page.
      const start = encodeIntegers([4, 1, 1], [0x02014b50, ZIP64_VERSION, 3]);
      const location = encodeIntegers([2, 6, 2, 2, 4], [extra.length, 0, 0, 0o100644, size]);
      directoryEntries.set(path, Uint8Array.from([...start, ...description, ...location, ...name, ...extra]));
      await append(Uint8Array.from([...encodeIntegers([4], [0x04034b50]), ...description, 0, 0, ...name]));
      await append(content);
    },

    async finish(): Promise<void> {
      const start = size;
      for (const entry of directoryEntries.values()) await append(entry);
      await append(encodeEndRecords(directoryEntries.size, start, size));
      await write(chunk.subarray(0, size % CHUNK_BYTES));
    },
  };
}
