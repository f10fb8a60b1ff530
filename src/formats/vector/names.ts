import type { OutputData, OutputLayer } from './data.ts';

/** Makes names unique without regard to case, as databases require. `truncate` must leave room for the suffix. */
export function deduplicateNames(
  names: readonly string[],
  truncate = (name: string, _suffix: string) => name,
): string[] {
  const usedNames = new Set<string>();
  return names.map((name) => {
    let uniqueName = truncate(name, '');
    for (let n = 1; usedNames.has(uniqueName.toLowerCase()); n++) uniqueName = `${truncate(name, `_${n}`)}_${n}`;
    usedNames.add(uniqueName.toLowerCase());
    return uniqueName;
  });
}

/** For formats with one layer per file: the first layer has the plain name, and each other one adds its own. */
export function getLayerSuffix({ layers }: OutputData, layer: OutputLayer, extension: string): string {
  const index = layers.indexOf(layer);
  const names = deduplicateNames(layers.slice(1).map(({ name }) => name.replace(/[^\p{L}\p{M}\p{N}_-]+/gu, '_')));
  return index === 0 ? extension : `.${names[index - 1]}${extension}`;
}
