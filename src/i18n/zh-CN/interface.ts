const files = import.meta.glob<Record<string, string>>('./interface/*.json', { eager: true, import: 'default' });

/** The app's labels, by their English text, in which `{}` stands for each value. `{0}` is the first of those values. */
export const interfaceTexts: ReadonlyMap<string, string> = new Map(
  Object.values(files).flatMap(Object.entries<string>),
);
