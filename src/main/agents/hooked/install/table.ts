// Pure: changing one value deep in a settings file's content.
import { GlanceError } from '../../../../shared/errors.ts';

/** A JSON object or a TOML table. */
export type Table = Record<string, unknown>;

export const isTable = (value: unknown): value is Table =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const valueAt = (table: unknown, ...keys: string[]): unknown =>
  keys.reduce((value, key) => (isTable(value) ? value[key] : undefined), table);

export function listAt(table: Table, ...keys: string[]): unknown[] {
  const list = valueAt(table, ...keys) ?? [];
  if (Array.isArray(list)) return list;
  throw new GlanceError(`its "${keys.join('.')}" is not a list`);
}

/** Sets a value. An empty list or nothing removes the key, and each table that this empties. */
export function withValue(table: Table, [key, ...deeper]: string[], value: unknown): Table {
  if (key === undefined) return table;
  let next = value;
  if (deeper.length > 0) {
    const inner = table[key] ?? {};
    if (!isTable(inner)) throw new GlanceError(`its "${key}" is not an object`);
    next = withValue(inner, deeper, value);
  }
  if (!isEmpty(next)) return { ...table, [key]: next };
  // What was empty already is the user's to keep.
  if (isEmpty(table[key])) return table;
  return Object.fromEntries(Object.entries(table).filter(([name]) => name !== key));
}

const isEmpty = (value: unknown): boolean =>
  value === undefined ||
  value === null ||
  (typeof value === 'object' && !Object.keys(value).length);
