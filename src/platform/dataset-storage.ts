import { type DBSchema, openDB } from 'idb';
import { withDatabase } from './database.ts';
import { retryWithCacheEviction } from './pyramid-storage.ts';

const DATABASE_NAME = 'rooftrace-datasets';
/** Corrections outlive releases. Changing their format needs a higher version and a migration in `upgrade`. */
const DATABASE_VERSION = 1;

interface Schema<Tile> extends DBSchema {
  tiles: { key: [datasetId: string, tileId: string]; value: Tile };
}

const openDatabase = async <Tile>() =>
  openDB<Schema<Tile>>(DATABASE_NAME, DATABASE_VERSION, {
    upgrade: (database) => void database.createObjectStore('tiles'),
  });

/** The work on a dataset's tiles, by tile id. */
export function readTileRecords<Tile>(datasetId: string): Promise<Map<string, Tile>> {
  return withDatabase(openDatabase<Tile>(), async (database) => {
    const { store } = database.transaction('tiles');
    const range = IDBKeyRange.bound([datasetId], [datasetId, []]);
    const [keys, records] = await Promise.all([store.getAllKeys(range), store.getAll(range)]);
    return new Map(keys.map(([, tileId], i) => [tileId, records[i]]));
  });
}

export function writeTileRecords<Tile>(datasetId: string, records: ReadonlyMap<string, Tile>): Promise<void> {
  return retryWithCacheEviction(() =>
    withDatabase(openDatabase<Tile>(), async (database) => {
      const transaction = database.transaction('tiles', 'readwrite', { durability: 'strict' });
      const requests = [...records].map(([tileId, record]) => transaction.store.put(record, [datasetId, tileId]));
      transaction.commit();
      await Promise.all([transaction.done, ...requests]);
    }),
  );
}
