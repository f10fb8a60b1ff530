// The layout is in section 4 of SQLite's "Database File Format".

const HEADER_BYTES = 32;
const FRAME_HEADER_BYTES = 24;
const MAGIC = 0x377f0682;

/** The database with the committed transactions of its write-ahead log, where an open editor keeps its saved edits. */
export function applyWriteAheadLog(database: Uint8Array, log: Uint8Array): Uint8Array {
  const view = new DataView(log.buffer, log.byteOffset, log.length);
  if (log.length < HEADER_BYTES || (view.getUint32(0) & ~1) !== MAGIC) return database;
  const isLittleEndian = view.getUint32(0) === MAGIC;
  const pageBytes = view.getUint32(8);
  const checksum = new Uint32Array(2);
  const addToChecksum = (start: number, byteCount: number) => {
    for (let offset = start; offset < start + byteCount; offset += 8) {
      checksum[0] += view.getUint32(offset, isLittleEndian) + checksum[1];
      checksum[1] += view.getUint32(offset + 4, isLittleEndian) + checksum[0];
    }
  };
  addToChecksum(0, 24);

  const frameOffsets: number[] = [];
  let commit = { frameCount: 0, pageCount: 0 };
  for (
    let offset = HEADER_BYTES;
    offset + FRAME_HEADER_BYTES + pageBytes <= log.length;
    offset += FRAME_HEADER_BYTES + pageBytes
  ) {
    addToChecksum(offset, 8);
    addToChecksum(offset + FRAME_HEADER_BYTES, pageBytes);
    // A frame with another salt or a wrong checksum is left over from before the last checkpoint.
    const hasSalt = view.getBigUint64(offset + 8) === view.getBigUint64(16);
    if (!hasSalt || view.getUint32(offset + 16) !== checksum[0] || view.getUint32(offset + 20) !== checksum[1]) break;
    frameOffsets.push(offset);
    const pageCount = view.getUint32(offset + 4);
    if (pageCount > 0) commit = { frameCount: frameOffsets.length, pageCount };
  }
  if (commit.frameCount === 0) return database;

  const result = new Uint8Array(commit.pageCount * pageBytes);
  result.set(database.subarray(0, result.length));
  for (const offset of frameOffsets.slice(0, commit.frameCount)) {
    const pageNumber = view.getUint32(offset);
    const page = log.subarray(offset + FRAME_HEADER_BYTES, offset + FRAME_HEADER_BYTES + pageBytes);
    if (pageNumber <= commit.pageCount) result.set(page, (pageNumber - 1) * pageBytes);
  }
  return result;
}
