/** Provided by epsg-wkt-plugin.ts. */
declare module 'virtual:epsg-wkt' {
  export function loadEpsgWkt(code: number): Promise<string | null | undefined>;
}
