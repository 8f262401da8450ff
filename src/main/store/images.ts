import { lstatSync, rmSync } from 'node:fs';
import path from 'node:path';
import { GlanceError } from '../../shared/errors.ts';
import type { Log } from '../system/log.ts';
import type { Database } from './database.ts';

/** Far longer than any check or measurement takes from keeping an image to adding its entry. */
export const LEASE_MS = 10 * 60_000;

const NAME = /^images\/[0-9a-f]{2}\/[0-9a-f]{32}(\.\w+)?$/;

export interface Image {
  id: number;
  /** Its path within the data folder, so that the folder can be moved. */
  name: string;
  bytes: number;
  /** How many entries and sessions use it. */
  uses: number;
}

/** What uses an image: an entry by its position, or a session by its id. */
type Holder = { column: 'entry'; key: number } | { column: 'session'; key: string };

/** The ledger of stored images: who uses each, and the one place that deletes them. */
export class Images {
  readonly #db: Database;
  readonly #dataDir: string;
  readonly #log: Log;
  /** Images on their way into an entry, oldest lease first. */
  readonly #leases = new Map<string, { count: number; until: number }>();
  /** The images of each deletion that can still be undone. */
  readonly #held = new Set<Set<string>>();

  constructor(db: Database, dataDir: string, log: Log) {
    this.#db = db;
    this.#dataDir = dataDir;
    this.#log = log;
  }

  /** The name of a stored image, or undefined for any other path. */
  nameOf(file: string): string | undefined {
    const name = path.relative(this.#dataDir, file).replaceAll(path.sep, '/');
    return NAME.test(name) ? name : undefined;
  }

  pathOf(name: string): string {
    return NAME.test(name) ? path.join(this.#dataDir, name) : name;
  }

  find(name: string): Image | undefined {
    return this.#db.get<Image>('SELECT * FROM images WHERE name = ?', name);
  }

  usedBy({ column, key }: Holder): Image[] {
    const sql = `SELECT images.* FROM image_uses JOIN images ON id = image WHERE ${column} = ?`;
    return this.#db.all<Image>(sql, key);
  }

  /** Makes `images` the ones that `holder` uses. */
  setUses({ column, key }: Holder, images: Image[]): void {
    this.#db.run(`DELETE FROM image_uses WHERE ${column} = ?`, key);
    for (const id of new Set(images.map((image) => image.id))) {
      this.#db.run(`INSERT INTO image_uses (image, ${column}) VALUES (?, ?)`, id, key);
    }
  }

  /** Records an entry's images, each of which ends one lease. */
  attach(position: number, files: string[]): void {
    const names = files.flatMap((file) => this.nameOf(file) ?? []);
    const images = names.map((name) => {
      const image = this.find(name);
      if (image) return image;
      throw new GlanceError(`The image ${this.pathOf(name)} is no longer stored; try again.`);
    });
    this.setUses({ column: 'entry', key: position }, images);
    this.#db.afterCommit(() => {
      for (const name of names) {
        const lease = this.#leases.get(name);
        if (lease && --lease.count === 0) this.#leases.delete(name);
      }
    });
  }

  /** Spares an image until an entry takes it up, or until it is clear that none will. */
  lease(name: string): void {
    for (const oldest of this.#leases.keys()) {
      if (this.isLeased(oldest)) break;
      this.#leases.delete(oldest);
    }
    const count = (this.#leases.get(name)?.count ?? 0) + 1;
    this.#leases.delete(name);
    this.#leases.set(name, { count, until: Date.now() + LEASE_MS });
  }

  /** Spares images until the returned function is called, which deletes those that nothing needs. */
  hold(files: string[]): () => void {
    const names = new Set(files.flatMap((file) => this.nameOf(file) ?? []));
    this.#held.add(names);
    return () => {
      this.#held.delete(names);
      this.collect([...names].flatMap((name) => this.find(name) ?? []));
    };
  }

  isLeased(name: string): boolean {
    if (this.#held.values().some((names) => names.has(name))) return true;
    return (this.#leases.get(name)?.until ?? 0) > Date.now();
  }

  /** An image's own file and its copies, each of which has the image's size. */
  filesOf({ id, name }: Image): string[] {
    const copies = this.#db.all<{ path: string }>('SELECT path FROM copies WHERE image = ?', id);
    return [this.pathOf(name), ...copies.map((copy) => copy.path)];
  }

  /** Deletes those of `candidates` that nothing needs. Files go first, so none is ever forgotten. */
  collect(candidates: Image[]): void {
    const gone = candidates.filter(
      (image) =>
        this.find(image.name)?.uses === 0 && !this.isLeased(image.name) && this.unlink(image),
    );
    this.#db.transaction(() => {
      for (const { id } of gone) this.#db.run('DELETE FROM images WHERE id = ?', id);
    });
  }

  /** Deletes an image's files, and tells whether that worked. */
  unlink(image: Image): boolean {
    try {
      for (const file of this.filesOf(image)) {
        rmSync(partFileOf(file), { force: true });
        const found = lstatSync(file, { throwIfNoEntry: false });
        // Anything else at this path was put there by someone else.
        if (found?.isFile() && found.size === image.bytes) rmSync(file);
      }
      return true;
    } catch (error) {
      this.#log(`Could not delete ${image.name}`, error);
      return false;
    }
  }
}

/** Where a stored file is while it is being written. */
export const partFileOf = (file: string): string => `${file}.part`;
