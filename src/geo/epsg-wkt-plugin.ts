import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import type { Plugin } from 'vite';

const MODULE_ID = 'virtual:epsg-wkt';
const CODES_PER_SHARD = 500;

async function loadShards(): Promise<Map<number, [string, string][]>> {
  const text = await readFile(createRequire(import.meta.url).resolve('epsg-index/all.json'), 'utf8');
  const entries = Object.entries<{ wkt: string }>(JSON.parse(text)).map(([code, { wkt }]): [string, string] => [
    code,
    wkt,
  ]);
  return Map.groupBy(entries, ([code]) => Math.floor(Number(code) / CODES_PER_SHARD));
}

let shards: ReturnType<typeof loadShards> | undefined;

/** Splits the WKT of the EPSG registry into chunks that load on demand. The whole registry takes 8 MB and 0.3 s to parse. */
export const createEpsgWktPlugin = (): Plugin => ({
  name: 'epsg-wkt',
  resolveId: { filter: { id: /^virtual:epsg-wkt/ }, handler: (id) => `\0${id}` },
  load: {
    filter: { id: /virtual:epsg-wkt/ },
    async handler(id) {
      shards ??= loadShards();
      const shardIndex = /-(\d+)$/.exec(id)?.[1];
      if (shardIndex)
        return `export default ${JSON.stringify(Object.fromEntries((await shards).get(Number(shardIndex)) ?? []))};`;
      const loaders = [...(await shards).keys()].map((index) => `${index}: () => import('${MODULE_ID}-${index}')`);
      return `const loaders = { ${loaders} };
        export const loadEpsgWkt = async (code) => (await loaders[Math.floor(code / ${CODES_PER_SHARD})]?.())?.default[code];`;
    },
  },
});
