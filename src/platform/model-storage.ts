import { openDB } from 'idb';
import { withDatabase } from './database.ts';

const DATABASE_NAME = 'rooftrace-models';
/** Stored models outlive releases. Changing their format needs a higher version and a migration in `upgrade`. */
const DATABASE_VERSION = 1;
const STORE_NAME = 'models';

const openDatabase = async () =>
  openDB(DATABASE_NAME, DATABASE_VERSION, {
    upgrade: (database) => void database.createObjectStore(STORE_NAME, { keyPath: 'id' }),
  });

export const listModels = <Model>(): Promise<Model[]> =>
  withDatabase(openDatabase(), (database) => database.getAll(STORE_NAME));

export const storeModel = (model: { readonly id: string }) =>
  withDatabase(openDatabase(), (database) => database.put(STORE_NAME, model));

export const deleteModel = (id: string) => withDatabase(openDatabase(), (database) => database.delete(STORE_NAME, id));
