// Reads the arguments and results of an agent's tool calls, which may have any shape.

/** Deep enough for an MCP result that nests its own JSON. */
const MAX_DEPTH = 6;

export const asString = (value: unknown): string | undefined =>
  typeof value === 'string' ? value : undefined;

/** The fields of an object or an array. Anything else has none. */
export const fieldsOf = (value: unknown): Record<string, unknown> =>
  typeof value === 'object' && value ? (value as Record<string, unknown>) : {};

/** Whether a file system would take this for a path. */
export const isPath = (value: unknown): value is string =>
  typeof value === 'string' && /^[^\0]{1,4096}$/.test(value);

/** Every string in a value, except those that stand right under `ignoredKey`. */
export function stringsIn(value: unknown, ignoredKey?: string, depth = 0): string[] {
  if (typeof value === 'string') return [value];
  if (depth > MAX_DEPTH) return [];
  return Object.entries(fieldsOf(value)).flatMap(([key, inner]) =>
    key === ignoredKey && typeof inner === 'string' ? [] : stringsIn(inner, ignoredKey, depth + 1),
  );
}
