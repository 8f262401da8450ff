// Recordings on disk: a JSON file for each, and the bodies that they share, named by digest.
import fs from 'node:fs';
import path from 'node:path';
import { LRUCache } from 'lru-cache';
import { attempt } from '../../system/attempt.ts';

/** Outlasts a long turn and a lunch break. A recording holds what the user's app showed. */
export const LIFETIME_MS = 4 * 60 * 60_000;
const MAX_RECORDINGS = 24;
const MAX_BYTES = 512 * 1024 ** 2;
/** Holds what the views of one check have in common. */
const CACHE_BYTES = 24 * 1024 ** 2;
const DIGEST = /\b[\da-f]{64}\b/g;

export class RecordingFolder {
  readonly #path: string;
  readonly #cache = new LRUCache<string, Buffer>({
    maxSize: CACHE_BYTES,
    sizeCalculation: (body) => body.length + 1,
    ttl: 60_000,
    ttlAutopurge: true,
  });

  constructor(folderPath: string) {
    this.#path = folderPath;
  }

  putBody(digest: string, body: Buffer): void {
    if (!fs.existsSync(this.#at(digest))) this.#write(digest, body);
    this.#cache.set(digest, body);
  }

  body(digest: string): Buffer | undefined {
    const body = this.#cache.get(digest) ?? attempt(() => fs.readFileSync(this.#at(digest)));
    if (body) this.#cache.set(digest, body);
    return body;
  }

  save(id: string, recording: object): void {
    this.#write(`${id}.json`, JSON.stringify(recording));
  }

  load(id: string): unknown {
    if (!/^[\w-]+$/.test(id)) return undefined;
    return attempt(() => JSON.parse(fs.readFileSync(this.#at(`${id}.json`), 'utf8')) as unknown);
  }

  remove(id: string): void {
    attempt(() => fs.rmSync(this.#at(`${id}.json`)));
  }

  /**
   * Deletes the recordings that are too old or too many, and the bodies that none names. `open`
   * gives the digests that a recording in memory needs. Returns the ids that are left.
   */
  sweep(open: (id: string) => Iterable<string> | undefined): Set<string> {
    const names = attempt(() => fs.readdirSync(this.#path)) ?? [];
    const stats = (name: string) => attempt(() => fs.statSync(this.#at(name)));
    const recordings = names
      .filter((name) => name.endsWith('.json'))
      .map((name) => ({ name, id: path.parse(name).name, savedAt: stats(name)?.mtimeMs ?? 0 }))
      .sort((a, b) => b.savedAt - a.savedAt)
      .filter(({ savedAt }, index) => index < MAX_RECORDINGS && Date.now() < savedAt + LIFETIME_MS);

    const [kept, ids] = [new Set<string>(), new Set<string>()];
    let bytes = 0;
    for (const { name, id } of recordings) {
      if (bytes > MAX_BYTES) break;
      const listed = () => fs.readFileSync(this.#at(name), 'utf8').match(DIGEST);
      for (const digest of open(id) ?? attempt(listed) ?? []) {
        if (!kept.has(digest)) bytes += stats(digest)?.size ?? 0;
        kept.add(digest);
      }
      kept.add(name);
      ids.add(id);
    }
    for (const name of names.filter((each) => !kept.has(each))) {
      this.#cache.delete(name);
      attempt(() => fs.rmSync(this.#at(name)));
    }
    return ids;
  }

  #at(name: string): string {
    return path.join(this.#path, name);
  }

  /** A file is there whole or not at all. */
  #write(name: string, content: Buffer | string): void {
    fs.mkdirSync(this.#path, { recursive: true, mode: 0o700 });
    fs.writeFileSync(this.#at(`${name}.part`), content, { mode: 0o600 });
    fs.renameSync(this.#at(`${name}.part`), this.#at(name));
  }
}
