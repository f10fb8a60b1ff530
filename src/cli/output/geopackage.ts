import { existsSync } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import { RooftraceError, wrapErrors } from '../../i18n/error.ts';

async function listUserTables(path: string): Promise<string[]> {
  const { DatabaseSync } = await import('node:sqlite');
  // Without `immutable`, reading a database in WAL mode creates -wal and -shm files beside it.
  using database = new DatabaseSync(new URL('?immutable=1', pathToFileURL(path)), { readOnly: true });
  const rows = database.prepare("SELECT name FROM sqlite_master WHERE type IN ('table', 'view')").all();
  return rows.map(({ name }) => String(name)).filter((name) => !/^(gpkg|rtree|sqlite)_/i.test(name));
}

/**
 * Throws if replacing the GeoPackage at `path` with one that has `layerNames` would lose anything else. With null, it
 * checks only that the file is readable and not in use.
 */
export async function checkGeoPackageReplaceable(path: string, layerNames: readonly string[] | null): Promise<void> {
  if (!(await stat(path).catch(() => undefined))?.size) return;
  const realPath = await realpath(path);
  const journalPath = ['-wal', '-journal'].map((suffix) => realPath + suffix).find(existsSync);
  if (journalPath) throw new RooftraceError('output.geoPackageInUse', { path, journalPath });
  const tableNames = await wrapErrors('output.geoPackageUnreadable', { path }, () => listUserTables(realPath));
  if (!layerNames) return;
  const replacedNames = new Set(layerNames.map((name) => name.toLowerCase()));
  const otherNames = tableNames.filter((name) => !replacedNames.has(name.toLowerCase()));
  if (otherNames.length > 0)
    throw new RooftraceError('output.geoPackageHasOtherLayers', { path, layerNames: otherNames });
}
