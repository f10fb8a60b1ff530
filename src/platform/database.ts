import type { IDBPDatabase } from 'idb';

/** Runs `operation` on a connection of its own, so that a connection which the browser has closed is never reused. */
export async function withDatabase<Schema, T>(
  opening: Promise<IDBPDatabase<Schema>>,
  operation: (database: IDBPDatabase<Schema>) => Promise<T>,
): Promise<T> {
  const database = await opening;
  return operation(database).finally(() => database.close());
}
