import { LRUCache } from 'lru-cache';
import type { Targets } from '../capture/index.ts';
import { publicFilesFor } from '../source/served-files.ts';
import { changedAt } from '../system/files.ts';
import { appKeyOf } from '../views/view.ts';
import type { Baseline, StoredSnapshot } from './baseline.ts';

/** Pages that share a clock share their pictures, so it may fall this far behind. */
const CLOCK_LASTS_MS = 10 * 60_000;
const MAX_VIEWS = 200;

interface After {
  /** The app and the project that it is of. */
  site: string;
  key: string;
  snapshot: StoredSnapshot;
  clock: number;
  loadedAt: number;
  takenAt: number;
  loaded: string[];
}

/**
 * The afters of the last checks. While the dev server has built nothing new, each is the before of
 * the next edit, which then costs one side and not two.
 */
export class LastAfters {
  readonly #afters = new LRUCache<string, After>({ max: MAX_VIEWS });
  readonly #web: Targets['web'];

  constructor({ web }: Targets) {
    this.#web = web;
  }

  /** Whether there is a dev server to vouch for a page that was loaded then. */
  mayKeep(target: string, { loadedAt, takenAt }: Pick<After, 'loadedAt' | 'takenAt'>): boolean {
    return this.#web.buildsOf(new URL(target)).quietSince(loadedAt, takenAt);
  }

  note(target: string, root: string, after: Omit<After, 'site'>): void {
    this.#afters.set(`${root} ${after.key}`, { ...after, site: `${root} ${appKeyOf(target)}` });
  }

  /** The clock that a new baseline needs in order to use them. */
  clockFor(target: string, root: string, now: number): number {
    const { clock = 0 } = this.#of(target, root)[0] ?? {};
    return now - clock < CLOCK_LASTS_MS ? clock : now;
  }

  /** Those that still show the code as it is. */
  current(target: string, root: string, clock: number): Baseline['snapshots'] {
    const afters = this.#of(target, root).filter((after) => after.clock === clock);
    // A dev server does not tell of a change to a file that it gives as it is.
    const files = [...new Set(afters.flatMap(({ loaded }) => loaded))].flatMap((url) =>
      publicFilesFor(url, root),
    );
    const writtenAt = files.reduce((latest, file) => Math.max(latest, changedAt(file) ?? 0), 0);
    const current = afters.filter(({ loadedAt }) => loadedAt > writtenAt);
    return Object.fromEntries(current.map(({ key, snapshot }) => [key, snapshot]));
  }

  /** The latest first. */
  #of(target: string, root: string): After[] {
    const site = `${root} ${appKeyOf(target)}`;
    return [...this.#afters.values()].filter(
      (after) => after.site === site && this.mayKeep(target, after),
    );
  }
}
