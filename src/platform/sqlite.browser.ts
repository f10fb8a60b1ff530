import initSqlJs from 'sql.js';
import binaryUrl from 'sql.js/dist/sql-wasm-browser.wasm?url';
import type { SqliteDatabase } from './sqlite.ts';

/** Opens a copy of `bytes`, or an empty database. */
export async function openSqliteDatabase(bytes?: Uint8Array): Promise<SqliteDatabase> {
  const database = new (await initSqlJs({ locateFile: () => binaryUrl })).Database(bytes);
  // The file is in memory too, so a journal and spilling the page cache to it would only cost time.
  if (!bytes) database.exec('PRAGMA journal_mode = OFF; PRAGMA cache_size = -200000');
  return {
    execute: (sql) => database.exec(sql),
    *selectRows(sql, parameters = []) {
      const statement = database.prepare(sql, [...parameters]);
      while (statement.step()) yield statement.get();
    },
    prepare(sql) {
      const statement = database.prepare(sql);
      return (parameters) => statement.run(parameters);
    },
    serialize: () => database.export() as Uint8Array<ArrayBuffer>,
    [Symbol.dispose]: () => database.close(),
  };
}
