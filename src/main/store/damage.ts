// Tells whether a database may be opened, without writing to it, and sets aside one that may not.
import { closeSync, existsSync, openSync, readSync, renameSync, statSync } from 'node:fs';
import path from 'node:path';
import Sqlite from 'better-sqlite3';
import { GlanceError } from '../../shared/errors.ts';
import { isDamage } from './disk-errors.ts';
import { FORMAT, formatOf, migrate } from './migrations.ts';

const MAGIC = 'SQLite format 3\0';
const FORMAT_OFFSET = 60;

/** A larger database would slow the start. Its damage is found when a query meets it. */
const SCAN_UP_TO_BYTES = 4 * 1024 * 1024;

/** What the user chose. Losing it silently could, say, put screenshots back into a group chat. */
const CHOICES = ['settings', 'ignores'];

/** Throws if a newer Glance wrote the database. */
export function isDamaged(file: string): boolean {
  if (sizeOf(file) === 0) return sizeOf(`${file}-wal`) > 0;
  const header = readHeader(file);
  if (header.toString('latin1', 0, MAGIC.length) !== MAGIC) return true;
  refuseNewer(file, header.readInt32BE(FORMAT_OFFSET));
  try {
    return readOnly(file, (sqlite) => {
      // The write-ahead log may be ahead of the header.
      refuseNewer(file, formatOf(sqlite));
      if (!hasItsTables(sqlite)) return true;
      return (
        sizeOf(file) <= SCAN_UP_TO_BYTES &&
        sqlite.pragma('quick_check(1)', { simple: true }) !== 'ok'
      );
    });
  } catch (error) {
    if (error instanceof GlanceError) throw error;
    return isDamage(error);
  }
}

/** Moves the database and its images out of the way, and returns the database's new path. */
export function setAside(file: string): string {
  const stamp = `damaged-${new Date().toISOString().replace(/[:.]/g, '-')}`;
  let suffix = stamp;
  for (let n = 2; existsSync(`${file}.${suffix}`); n++) suffix = `${stamp}-${n}`;
  const images = path.join(path.dirname(file), 'images');
  // The database goes first: a crash after that leaves no entry without its images.
  for (const part of ['', '-wal', '-shm', '-journal']) {
    if (existsSync(file + part)) renameSync(file + part, `${file}.${suffix}${part}`);
  }
  if (existsSync(images)) renameSync(images, `${images}.${suffix}`);
  return `${file}.${suffix}`;
}

/** Carries the settings and ignored regions over, as far as they can still be read. */
export function salvageChoices(damaged: string, fresh: Sqlite.Database): void {
  if (sizeOf(damaged) === 0) return;
  for (const table of CHOICES) {
    try {
      const rows = readOnly(damaged, (old) => old.prepare(`SELECT * FROM ${table}`).all());
      for (const row of rows as object[]) {
        // By name, because an older format has fewer columns.
        const names = Object.keys(row).filter((name) => /^\w+$/.test(name));
        const values = names.map((name) => `@${name}`).join();
        fresh.prepare(`INSERT INTO ${table} (${names.join()}) VALUES (${values})`).run(row);
      }
    } catch {
      // This table is part of the damage.
    }
  }
}

function refuseNewer(file: string, format: number): void {
  if (format <= FORMAT) return;
  throw new GlanceError(
    `${file} was written by a newer version of Glance (format ${format}, and this one reads ` +
      `${FORMAT}); upgrade Glance, or set GLANCE_HOME to another folder.`,
  );
}

function hasItsTables(sqlite: Sqlite.Database): boolean {
  const model = new Sqlite(':memory:');
  try {
    const format = formatOf(sqlite);
    migrate(model, format);
    const found = namesIn(sqlite);
    return format > 0 ? namesIn(model).every((name) => found.includes(name)) : found.length === 0;
  } finally {
    model.close();
  }
}

const namesIn = (sqlite: Sqlite.Database) =>
  sqlite.prepare('SELECT name FROM sqlite_schema').pluck().all();

const sizeOf = (file: string) => statSync(file, { throwIfNoEntry: false })?.size ?? 0;

function readOnly<T>(file: string, read: (sqlite: Sqlite.Database) => T): T {
  const sqlite = new Sqlite(file, { readonly: true });
  try {
    return read(sqlite);
  } finally {
    sqlite.close();
  }
}

function readHeader(file: string): Buffer {
  const header = Buffer.alloc(FORMAT_OFFSET + 4);
  const descriptor = openSync(file, 'r');
  try {
    readSync(descriptor, header);
    return header;
  } finally {
    closeSync(descriptor);
  }
}
