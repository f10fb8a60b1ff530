export type SqlValue = number | string | Uint8Array | null;

/** An SQLite database in memory. A selected integer must be a safe integer. */
export interface SqliteDatabase extends Disposable {
  /** Runs any number of statements without parameters. */
  execute(sql: string): void;
  selectRows(sql: string, parameters?: readonly SqlValue[]): Iterable<SqlValue[]>;
  /** Returns a function that runs the statement, which is valid until `serialize` or disposal. */
  prepare(sql: string): (parameters: SqlValue[]) => void;
  /** Returns the bytes of the database's file. */
  serialize(): Uint8Array<ArrayBuffer>;
}
