import type Sqlite from 'better-sqlite3';
import { FORMAT_1 } from './formats/1.ts';
import { FORMAT_2 } from './formats/2.ts';
import { FORMAT_3 } from './formats/3.ts';

/** Step N takes a database to format N + 1. A released step never changes: add another. */
const MIGRATIONS = [FORMAT_1, FORMAT_2, FORMAT_3];

export const FORMAT = MIGRATIONS.length;

export const formatOf = (sqlite: Sqlite.Database): number =>
  sqlite.pragma('user_version', { simple: true }) as number;

/** Brings a database up to `format`, wholly or not at all. */
export function migrate(sqlite: Sqlite.Database, format = FORMAT): void {
  const steps = MIGRATIONS.slice(formatOf(sqlite), format);
  if (steps.length === 0) return;
  // What a step takes out, such as a secret, must not stay behind in a freed page.
  sqlite.pragma('secure_delete = ON');
  sqlite.transaction(() => {
    for (const step of steps) {
      if (typeof step === 'string') sqlite.exec(step);
      else step(sqlite);
    }
    sqlite.pragma(`user_version = ${format}`);
  })();
  sqlite.pragma('secure_delete = OFF');
}
