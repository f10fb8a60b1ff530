import type { z } from 'zod';

/** Validates `value` against `schema`. The error gives the path of the first invalid member. */
export function parseWithSchema<T>(schema: z.ZodType<T>, value: unknown): T {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const [{ path, message }] = error.issues;
  // Trailing array indices, such as those into coordinates, are omitted.
  const namedPath = path.slice(0, path.findLastIndex((key) => typeof key === 'string') + 1);
  throw new Error([...namedPath, message].join(': '));
}
