import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import { RooftraceError } from '../../i18n/error.ts';
import { withDatabase } from '../../platform/database.ts';
import { retryWithCacheEviction } from '../../platform/pyramid-storage.ts';
import { getPartKeyRange, migrateDatabase, type UpgradeTransaction } from './survey-storage-migrations.ts';

const DATABASE_NAME = 'rooftrace';
/** Stored surveys outlive releases. Changing their format needs a higher version and a migration. */
const DATABASE_VERSION = 3;

type Coordinate = readonly [number, number];

/** How to reopen an image without asking for it. */
export interface ImageSource {
  readonly handles?: readonly FileSystemHandle[];
  readonly address?: string;
}

/** The survey's latest copy outside the browser. */
export interface BackupRecord {
  /** Count of the shapes and settings that have changed since. */
  readonly changeCount: number;
  readonly savedAt?: number;
  /** The autosave file, and its modification time after the last write to it. */
  readonly file?: { readonly handle: FileSystemFileHandle; readonly lastModified: number };
}

export interface SurveyRecord {
  readonly imageName: string;
  readonly lastNumbers: { readonly buildings: number; readonly homesteads: number };
  /** The image's GDAL geotransform when the shapes were stored. */
  readonly pixelToCrs: readonly [number, number, number, number, number, number];
  /** The georeference that the user supplied, for an image without its own. */
  readonly given?: { readonly pixelSize?: number; readonly crs?: string; readonly origin?: Coordinate };
  /** Count of the shown buildings. */
  readonly count: number;
  readonly savedAt: number;
  readonly source?: ImageSource;
  readonly backup?: BackupRecord;
  /** Approximately where the image has data, in its CRS. Stored once any ground is reviewed. */
  readonly coverage?: readonly (readonly (readonly Coordinate[])[])[];
}

/** A part is one setting, or the shapes of one layer within a range of ids. */
export type PartKey = readonly [kind: string, name: string | number];
export type Part = readonly [key: PartKey, value: unknown];

export interface StoredSurvey {
  readonly record: SurveyRecord;
  readonly parts: readonly Part[];
}

interface Schema extends DBSchema {
  surveys: { key: string; value: SurveyRecord };
  parts: { key: [imageId: string, kind: string, name: string | number]; value: unknown };
}

async function openDatabase(onClose?: () => void): Promise<IDBPDatabase<Schema>> {
  const { promise, resolve, reject } = Promise.withResolvers<IDBPDatabase<Schema>>();
  openDB<Schema>(DATABASE_NAME, DATABASE_VERSION, {
    upgrade(database, oldVersion, _, transaction) {
      if (oldVersion === 0) database.createObjectStore('surveys');
      if (oldVersion < 2) database.createObjectStore('parts');
      if (oldVersion > 0)
        migrateDatabase(transaction as unknown as UpgradeTransaction, oldVersion).catch(() => transaction.abort());
    },
    blocked: () => reject(new RooftraceError('storage.blocked')),
    terminated: onClose,
  }).then(resolve, reject);
  return promise;
}

export function readStoredSurvey(imageId: string): Promise<StoredSurvey | undefined> {
  return withDatabase(openDatabase(), (database) => readSurvey(database, imageId));
}

async function readSurvey(database: IDBPDatabase<Schema>, imageId: string): Promise<StoredSurvey | undefined> {
  const transaction = database.transaction(['surveys', 'parts']);
  const parts = transaction.objectStore('parts');
  const [record, keys, values] = await Promise.all([
    transaction.objectStore('surveys').get(imageId),
    parts.getAllKeys(getPartKeyRange(imageId)),
    parts.getAll(getPartKeyRange(imageId)),
  ]);
  return record && { record, parts: keys.map(([, kind, name], i): Part => [[kind, name], values[i]]) };
}

/** Reads a survey, and keeps a connection open until `signal` aborts, so that a write starts in the task of its edit. */
export async function connectToSurvey(imageId: string, signal: AbortSignal) {
  let isClosed = false;
  const markClosed = () => {
    isClosed = true;
  };
  let database = await openDatabase(markClosed);
  signal.addEventListener('abort', () => database.close());
  const stored = await readSurvey(database, imageId);
  /** The browser closes a connection when it evicts the database, so a new one cannot rely on earlier writes. */
  let needsAllParts = false;

  /** Writes the record and the changed parts, all or nothing. */
  async function write({ record, parts }: StoredSurvey, listAllParts: () => readonly Part[]): Promise<void> {
    if (isClosed) {
      needsAllParts = true;
      database.close();
      database = await openDatabase(markClosed);
      isClosed = false;
    }
    const written = needsAllParts ? [...parts, ...listAllParts()] : parts;
    await retryWithCacheEviction(() => putParts(database, imageId, { record, parts: written })).catch((error) => {
      if (error.name !== 'QuotaExceededError') markClosed();
      throw error;
    });
    needsAllParts = false;
  }
  return { stored, write };
}

async function putParts(database: IDBPDatabase<Schema>, imageId: string, { record, parts }: StoredSurvey) {
  const transaction = database.transaction(['surveys', 'parts'], 'readwrite', { durability: 'strict' });
  const requests: Promise<unknown>[] = [transaction.done];
  try {
    requests.push(transaction.objectStore('surveys').put(record, imageId));
    for (const [key, value] of parts) requests.push(transaction.objectStore('parts').put(value, [imageId, ...key]));
    // An automatic commit waits for the page to receive every result, so a reload would abort the write.
    transaction.commit();
  } catch (error) {
    // A request that throws synchronously does not abort the transaction.
    transaction.abort();
    await Promise.allSettled(requests);
    throw error;
  }
  await Promise.all(requests).catch((error) => {
    throw transaction.error ?? error;
  });
}

/** The most recently changed first. */
export function listSurveys(): Promise<(SurveyRecord & { readonly imageId: string })[]> {
  return withDatabase(openDatabase(), async (database) => {
    const { store } = database.transaction('surveys');
    const [keys, records] = await Promise.all([store.getAllKeys(), store.getAll()]);
    return records.map((record, i) => ({ ...record, imageId: keys[i] })).sort((a, b) => b.savedAt - a.savedAt);
  });
}

export function deleteSurvey(imageId: string): Promise<void> {
  return withDatabase(openDatabase(), async (database) => {
    const transaction = database.transaction(['surveys', 'parts'], 'readwrite');
    await Promise.all([
      transaction.objectStore('surveys').delete(imageId),
      transaction.objectStore('parts').delete(getPartKeyRange(imageId)),
      transaction.done,
    ]);
  });
}

/** Makes this tab the survey's only writer until `signal` aborts. Without `waitsForLock`, returns false if another is. */
export function lockSurvey(imageId: string, signal: AbortSignal, waitsForLock: boolean): Promise<boolean> {
  const { promise, resolve, reject } = Promise.withResolvers<boolean>();
  const holdLock = (lock: Lock | null) => {
    resolve(lock !== null);
    return lock && !signal.aborted && new Promise((release) => signal.addEventListener('abort', release));
  };
  navigator.locks.request(`${DATABASE_NAME}/${imageId}`, { ifAvailable: !waitsForLock }, holdLock).catch(reject);
  return promise;
}
