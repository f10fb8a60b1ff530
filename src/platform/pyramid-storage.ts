import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import { withDatabase } from './database.ts';

// Cached pyramids have a database of their own, so that no operation on them can affect a survey.

export interface CachedPyramid {
  readonly key: string;
  readonly imageName: string;
  readonly bytes: number;
  readonly usedAt: number;
}

interface Schema<Chunk> extends DBSchema {
  pyramids: { key: string; value: CachedPyramid };
  pieces: { key: [pyramid: string, index: number]; value: Chunk };
}

export interface PyramidStorage<Chunk> {
  readonly pieces: readonly Chunk[];
  /** Returns the chunk. If it could be stored, its blob is backed by disk and takes no memory. */
  save(chunk: Chunk): Promise<Chunk>;
}

/** Opening an image evicts the least recently used other pyramids until they fit in this. */
const MAX_CACHE_BYTES = 4e9;
/** The rest of the origin's quota is reserved for surveys. */
const MAX_QUOTA_FRACTION = 0.8;

/** Set once a survey has needed the cache's space. The cache then stores nothing more until the page reloads. */
let isSuspended = false;

const openDatabase = async <Chunk>() =>
  openDB<Schema<Chunk>>('rooftrace-pyramids', 1, {
    upgrade(database) {
      database.createObjectStore('pyramids', { keyPath: 'key' });
      database.createObjectStore('pieces');
    },
  });

const getChunkKeyRange = (key: string) => IDBKeyRange.bound([key, 0], [key, Infinity]);

/** The most recently used first. */
export async function listPyramids(): Promise<CachedPyramid[]> {
  const pyramids = await withDatabase(openDatabase(), (database) => database.getAll('pyramids'));
  return pyramids.sort((a, b) => b.usedAt - a.usedAt);
}

export function clearPyramid(key: string): Promise<void> {
  return withDatabase(openDatabase(), async (database) => {
    await database.delete('pieces', getChunkKeyRange(key));
    await database.delete('pyramids', key);
  });
}

/** Runs `write`. While the quota is exceeded, evicts the least recently used pyramid and runs it again. */
export async function retryWithCacheEviction<T>(write: () => Promise<T>): Promise<T> {
  try {
    return await write();
  } catch (error) {
    if ((error as Error).name !== 'QuotaExceededError') throw error;
    isSuspended = true;
    const oldest = (await listPyramids().catch(() => [])).at(-1);
    if (!oldest) throw error;
    await clearPyramid(oldest.key);
    return retryWithCacheEviction(write);
  }
}

/** Where storage is full or refused, chunks stay in memory. */
export async function openPyramidStorage<Chunk extends { index: number; bytes: Blob }>(
  key: string,
  imageName: string,
): Promise<PyramidStorage<Chunk>> {
  const usedAt = Date.now();
  const loadChunks = async (database: IDBPDatabase<Schema<Chunk>>) => {
    let otherBytes = 0;
    for (const pyramid of await listPyramids()) {
      if (pyramid.key === key) await database.put('pyramids', { ...pyramid, usedAt }).catch(() => {});
      else otherBytes += pyramid.bytes;
      if (pyramid.key !== key && otherBytes > MAX_CACHE_BYTES) await clearPyramid(pyramid.key);
    }
    const { quota = 0, usage = 0 } = await navigator.storage.estimate();
    const chunks = await database.getAll('pieces', getChunkKeyRange(key));
    return { chunks, availableBytes: quota * MAX_QUOTA_FRACTION - usage };
  };
  let { chunks, availableBytes } = await withDatabase(openDatabase<Chunk>(), loadChunks).catch(() => ({
    chunks: [],
    availableBytes: 0,
  }));

  const storeChunk = async (database: IDBPDatabase<Schema<Chunk>>, chunk: Chunk) => {
    const transaction = database.transaction(['pyramids', 'pieces'], 'readwrite', { durability: 'relaxed' });
    const pyramids = transaction.objectStore('pyramids');
    const updateSize = async () => {
      const bytes = ((await pyramids.get(key))?.bytes ?? 0) + chunk.bytes.size;
      await pyramids.put({ key, imageName, bytes, usedAt });
    };
    await Promise.all([
      transaction.objectStore('pieces').put(chunk, [key, chunk.index]),
      updateSize(),
      transaction.done,
    ]);
    return (await database.get('pieces', [key, chunk.index])) ?? chunk;
  };
  return {
    pieces: chunks,
    async save(chunk) {
      availableBytes -= chunk.bytes.size;
      if (availableBytes <= 0 || isSuspended) return chunk;
      return withDatabase(openDatabase<Chunk>(), (database) => storeChunk(database, chunk)).catch(() => chunk);
    },
  };
}
