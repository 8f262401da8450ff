import { writeFile } from 'node:fs/promises';
import { LRUCache } from 'lru-cache';
import { withScratchFiles } from '../imaging/scratch-files.ts';
import { migrate } from '../session/migrate.ts';
import { LOST_SESSION } from '../session/sentences/to-user.ts';
import { NEW_SESSION } from '../session/state.ts';
import type { Services } from './services.ts';
import { Session } from './session.ts';
import { Turn } from './turn.ts';

/** The sessions in use. Only one process owns the store, so a cached one is never stale. */
export class Sessions {
  readonly #services: Services;
  readonly #open = new LRUCache<string, Promise<Turn>>({
    max: 100,
    ttl: 60 * 60_000,
    ttlAutopurge: true,
    updateAgeOnGet: true,
    dispose: (opening) => void opening.then((turn) => turn.rest()).catch(() => {}),
  });

  constructor(services: Services) {
    this.#services = services;
  }

  /** The turn of the session that an id belongs to: its own, or a subagent's or a task's parent. */
  turnOf(id: string): Promise<Turn> {
    const root = this.#services.store.sessions.resolve(id);
    const known = this.#open.get(root);
    if (known) return known;
    const opening = this.#load(root).then((session) => new Turn(this.#services, session));
    this.#open.set(root, opening);
    opening.catch(() => this.#open.delete(root));
    return opening;
  }

  /** Whether any session has background work, as it does during a turn. */
  async areAtWork(): Promise<boolean> {
    const turns = await Promise.all([...this.#open.values()].map((each) => each.catch(() => {})));
    return turns.some((turn) => turn?.isAtWork);
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.#open.values()].map(async (each) => (await each).rest()));
    this.#open.clear();
  }

  async #load(id: string): Promise<Session> {
    const services = this.#services;
    const stored = services.store.sessions.load(id);
    if (!stored) return new Session(id, NEW_SESSION, services);
    const keep = (details: object) =>
      withScratchFiles(services, async (scratch) => {
        const file = await scratch.file('json', (out) => writeFile(out, JSON.stringify(details)));
        return services.store.files.keep(file);
      });
    const state = await migrate(stored, keep);
    const session = new Session(id, state ?? NEW_SESSION, services);
    if (!state) session.apply({ type: 'trouble', trouble: { kind: 'scan', text: LOST_SESSION } });
    return session;
  }
}

/** The user's everyday browser is in their way while it runs, so it is closed between turns. */
export async function restBrowser(
  { targets, events }: Services,
  sessions: Sessions,
  options?: { isByHand: boolean },
): Promise<void> {
  if (!(await sessions.areAtWork()) && !events.busy) await targets.turnEnded(options);
}
