import { DatabaseSync } from 'node:sqlite';
import type { SqliteDatabase, SqlValue } from './sqlite.ts';

/** Opens a copy of `bytes`, or an empty database. */
export async function openSqliteDatabase(bytes?: Uint8Array): Promise<SqliteDatabase> {
  const database = new DatabaseSync(':memory:', { enableForeignKeyConstraints: false, returnArrays: true });
  if (bytes) database.deserialize(bytes);
  return {
    execute: (sql) => database.exec(sql),
    selectRows: (sql, parameters = []) => database.prepare(sql).all(...parameters) as unknown as SqlValue[][],
    prepare(sql) {
      const statement = database.prepare(sql);
      return (parameters) => statement.run(...parameters);
    },
    serialize: () => database.serialize() as Uint8Array<ArrayBuffer>,
    [Symbol.dispose]: () => database.close(),
  };
}
