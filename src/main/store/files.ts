import { hash } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import { codeOf, GlanceError, messageOf } from '../../shared/errors.ts';
import type { Database } from './database.ts';
import { writeWhole } from './disk.ts';
import { partFileOf, type Images } from './images.ts';
import type { Scratch } from './scratch.ts';

/** Told by its path, so that the copies of another profile's Glance count too. */
const HERMES_COPY = /[\\/]cache[\\/]images[\\/]glance[\\/][0-9a-f]{32}(\.\w+)?$/;

/** Puts images on disk. Each is recorded before it is written, so a crash leaves no stray file. */
export class Files {
  readonly #db: Database;
  readonly #images: Images;
  readonly #scratch: Scratch;
  readonly #writing = new Map<string, Promise<void>>();

  constructor(db: Database, images: Images, scratch: Scratch) {
    this.#db = db;
    this.#images = images;
    this.#scratch = scratch;
  }

  /** A fresh path for a temporary file. */
  scratch(extension: string): string {
    return this.#scratch.path(extension);
  }

  /** Stores a file under the hash of its content and returns that path. The source stays. */
  async keep(file: string): Promise<string> {
    const bytes = await readRegular(file);
    const digest = hash('sha256', bytes).slice(0, 32);
    const extension = /\.\w{1,8}$/.exec(file)?.[0].toLowerCase() ?? '';
    const name = `images/${digest.slice(0, 2)}/${digest}${extension}`;
    this.#images.lease(name);
    this.#db.run('INSERT OR IGNORE INTO images (name, bytes) VALUES (?, ?)', name, bytes.length);
    const stored = this.#images.pathOf(name);
    await this.#write(stored, bytes);
    return stored;
  }

  /** Copies a stored image to a folder that an agent may read. The copy lives as long as the image. */
  async copyTo(storedPath: string, folder: string): Promise<string> {
    const bytes = await readRegular(storedPath);
    const image = this.#images.find(this.#images.nameOf(storedPath) ?? '');
    if (!image) throw new GlanceError(`${storedPath} is not a stored image.`);
    const copy = path.resolve(folder, path.basename(storedPath));
    this.#db.run('INSERT OR IGNORE INTO copies VALUES (?, ?, ?)', copy, image.id, image.bytes);
    await this.#write(copy, bytes);
    return copy;
  }

  /** Whether Glance wrote this file. */
  owns(file: string): boolean {
    const real = realPath(file);
    if (HERMES_COPY.test(real) || HERMES_COPY.test(path.resolve(file))) return true;
    const dataDir = path.dirname(this.#scratch.folder);
    return [this.#scratch.folder, path.join(dataDir, 'images')].some((folder) =>
      real.startsWith(realPath(folder) + path.sep),
    );
  }

  /** Writes unless the file is there and sound. Those who ask at once share one write. */
  #write(file: string, bytes: Buffer): Promise<void> {
    const write = async () => {
      const present = await readRegular(file).catch(() => undefined);
      if (!present?.equals(bytes)) await writeWhole(file, partFileOf(file), bytes);
    };
    const writing = this.#writing.get(file) ?? write().finally(() => this.#writing.delete(file));
    this.#writing.set(file, writing);
    return writing;
  }
}

async function readRegular(file: string): Promise<Buffer> {
  try {
    // Reading a FIFO would never end.
    if (!(await stat(file)).isFile()) throw new Error('it is not a regular file');
    return await readFile(file);
  } catch (error) {
    const why = codeOf(error) === 'ENOENT' ? 'it does not exist' : messageOf(error);
    throw new GlanceError(`Glance cannot read ${file}: ${why}.`, { cause: error });
  }
}

/** Follows links as far as the path exists. */
function realPath(file: string): string {
  const full = path.resolve(file);
  try {
    return realpathSync.native(full);
  } catch {
    const parent = path.dirname(full);
    return parent === full ? full : path.join(realPath(parent), path.basename(full));
  }
}
