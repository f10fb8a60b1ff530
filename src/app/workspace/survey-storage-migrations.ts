import type { IDBPTransaction } from 'idb';
import { migrateContent } from '../../survey/migrate.ts';

export type UpgradeTransaction = IDBPTransaction<unknown, string[], 'versionchange'>;

/** Shapes are stored in parts of this many consecutive ids, so one edit and 50,000 edits are both quick to write. */
export const SHAPES_PER_PART = 256;

export const getPartKeyRange = (imageId: IDBValidKey) => IDBKeyRange.bound([imageId], [imageId, []]);

export async function migrateDatabase(transaction: UpgradeTransaction, oldVersion: number): Promise<void> {
  if (oldVersion === 1) await migrateFromVersion1(transaction);
  await migrateFromVersion2(transaction);
}

/** Version 1 had one record per building, and no other layer. */
async function migrateFromVersion1(transaction: UpgradeTransaction): Promise<void> {
  const [surveys, buildings, parts] = ['surveys', 'buildings', 'parts'].map((name) => transaction.objectStore(name));
  for (const imageId of await surveys.getAllKeys()) {
    const { lastId, ...record } = await surveys.get(imageId);
    const stored = await buildings.getAll(IDBKeyRange.bound([imageId, 0], [imageId, Infinity]));
    const shapes = stored.map((shape) => ({ ...shape, layer: 'buildings', className: 'building', attributes: {} }));
    await parts.put(shapes, [imageId, 'buildings', 0]);
    // Version 1 showed suggestions of any area.
    await parts.put(0, [imageId, 'settings', 'minArea']);
    const count = stored.filter(({ status }) => status !== 'rejected').length;
    const lastIds = { buildings: lastId, homesteads: 0 };
    await surveys.put({ ...record, lastIds, count, savedAt: Date.now() }, imageId);
  }
  transaction.db.deleteObjectStore('buildings');
}

/** Version 2 identified shapes by number, and had untyped fields. */
async function migrateFromVersion2(transaction: UpgradeTransaction): Promise<void> {
  const [surveys, parts] = ['surveys', 'parts'].map((name) => transaction.objectStore(name));
  for (const imageId of await surveys.getAllKeys()) {
    const range = getPartKeyRange(imageId);
    const [{ lastIds, ...record }, keys, values] = await Promise.all([
      surveys.get(imageId),
      parts.getAllKeys(range) as Promise<string[][]>,
      parts.getAll(range),
    ]);
    const { shapes, lastNumbers, settings } = migrateContent({
      lastIds,
      shapes: keys.flatMap(([, kind], i) => (kind === 'settings' ? [] : values[i])),
      settings: Object.fromEntries(
        keys.flatMap(([, kind, name], i) => (kind === 'settings' ? [[name, values[i]]] : [])),
      ),
    });
    const getPartIndex = (id: number) => Math.floor(id / SHAPES_PER_PART);
    const shapeParts = [...Map.groupBy(shapes, ({ layer, id }) => layer + getPartIndex(id)).values()];
    await Promise.all([
      parts.delete(range),
      ...shapeParts.map((part) => parts.put(part, [imageId, part[0].layer, getPartIndex(part[0].id)])),
      ...Object.entries(settings).map(([name, value]) => parts.put(value, [imageId, 'settings', name])),
      surveys.put({ ...record, lastNumbers }, imageId),
    ]);
  }
}
