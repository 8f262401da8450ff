import { hash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { attempt } from '../../system/attempt.ts';

/** Reading holds up a hook, and the files that an agent works on are few and small. */
const MAX_FILES = 200;
const MAX_BYTES = 128 * 1024;

/** What some files last held, since `touch`, a formatter and `git stash pop` change only the time. */
export class Digests {
  readonly #known = new Map<string, string>();

  /** Reads the first of these files. Tells of each whether it differs, where that is known. */
  learn(files: string[]): Array<boolean | undefined> {
    return files.map((file, index) => {
      const before = this.#known.get(file);
      const now = before || index < MAX_FILES ? attempt(() => digestOf(file)) : undefined;
      if (now) this.#known.set(file, now);
      else this.#known.delete(file);
      return before ? before !== now : undefined;
    });
  }
}

function digestOf(file: string): string | undefined {
  const stats = statSync(file);
  return stats.isFile() && stats.size <= MAX_BYTES ? hash('sha1', readFileSync(file)) : undefined;
}
