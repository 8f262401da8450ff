// A session at run time: its stored state, and the work that is under way for it.
import { writeFile } from 'node:fs/promises';
import { LRUCache } from 'lru-cache';
import type { TurnTexts } from '../project/changes/turn-texts.ts';
import type { WorkTree } from '../project/changes/work-tree.ts';
import type { Effect, SessionEvent } from '../session/events.ts';
import { migrate } from '../session/migrate.ts';
import { baselinesOf, filesOf } from '../session/queries.ts';
import { reduce } from '../session/reduce.ts';
import { LOST_SESSION } from '../session/sentences/to-user.ts';
import { NEW_SESSION, type SessionState } from '../session/state.ts';
import type { PendingBaseline } from './baselines/pending-baseline.ts';
import { recordingsOf } from './baselines/recordings.ts';
import type { PrefetchedCheck } from './prefetched-check.ts';
import { withScratchFiles } from './scratch-files.ts';
import type { Services } from './services.ts';

/** One agent session, its subagents included. Only `apply` changes its state. */
export class Session {
  readonly id: string;
  readonly #services: Services;
  #state: SessionState;

  /** By the root of the project that each is for. */
  readonly pending = new Map<string, PendingBaseline>();
  /** The edits that were let through and have not reported back, and when the first was. */
  released?: { count: number; at: number; ready: Promise<unknown> };
  prefetched?: PrefetchedCheck;
  /** By the top of the repository that each watches. */
  readonly trees = new Map<string, WorkTree>();
  texts?: TurnTexts;
  /** Settles when the baselines of the edits so far are stored. */
  storing: Promise<void> = Promise.resolve();
  /** Since when every write is an edit, because no hook tells of them. */
  unhookedSince?: number;
  /** The agent has ended a process in this turn, so a dead server may be no accident. */
  hasKilled = false;

  constructor(id: string, state: SessionState, services: Services) {
    this.id = id;
    this.#state = state;
    this.#services = services;
  }

  get state(): SessionState {
    return this.#state;
  }

  /** Runs the reducer and stores the result. `perform` gets the effects in the same transaction. */
  apply(event: SessionEvent, perform?: (effects: Effect[]) => void): Effect[] {
    const { store, now } = this.#services;
    const { state, effects } = reduce(this.#state, event, now());
    store.transaction(() => {
      perform?.(effects);
      if (state !== this.#state) store.sessions.save(this.id, state, filesOf(state));
      for (const effect of effects) {
        if (effect.type === 'story') store.story.add(this.id, state.turn, effect.event);
        if (effect.type === 'mended') store.entries.markMended(effect.entryId, effect.by);
      }
    });
    // Only now, so that memory never runs ahead of a disk that is full.
    const held = baselinesOf(state).map(({ recording }) => recording);
    const dropped = baselinesOf(this.#state).filter(({ recording }) => !held.includes(recording));
    this.#state = state;
    for (const recording of recordingsOf(this.#services, dropped)) recording.discard();
    return effects;
  }

  /** Takes note of the failing checks that the user has approved in the window, or no longer does. */
  heedReviews(): void {
    for (const { check_id: checkId, approved } of this.#state.failures) {
      const reviewed = this.#services.store.entries.get(checkId)?.reviewed ?? approved;
      if (reviewed !== approved) this.apply({ type: 'review', checkId, approved: reviewed });
    }
  }

  /** Ends the captures in the background and frees their files. */
  discardCaptures(): void {
    for (const pending of this.pending.values()) pending.discard();
    this.pending.clear();
    this.prefetched?.discard();
    this.prefetched = undefined;
  }

  /** Ends all the background work. */
  async rest(): Promise<void> {
    this.discardCaptures();
    const trees = [...this.trees.values()];
    this.trees.clear();
    await Promise.all(trees.map((tree) => tree.watcher.close()));
  }
}

/** The sessions in use. Only one process owns the store, so a cached one is never stale. */
export class Sessions {
  readonly #services: Services;
  readonly #open = new LRUCache<string, Promise<Session>>({
    max: 100,
    ttl: 60 * 60_000,
    ttlAutopurge: true,
    updateAgeOnGet: true,
    dispose: (opening) => void opening.then((session) => session.rest()).catch(() => {}),
  });

  constructor(services: Services) {
    this.#services = services;
  }

  /** The session that an id belongs to: its own, or a subagent's or a task's parent. */
  get(id: string): Promise<Session> {
    const root = this.#services.store.sessions.resolve(id);
    const known = this.#open.get(root);
    if (known) return known;
    const opening = this.#load(root);
    this.#open.set(root, opening);
    opening.catch(() => this.#open.delete(root));
    return opening;
  }

  /** Whether any session has background work, as it does during a turn. */
  async areAtWork(): Promise<boolean> {
    const sessions = await Promise.all(
      [...this.#open.values()].map((each) => each.catch(() => {})),
    );
    return sessions.some(
      (session) =>
        session && (session.trees.size > 0 || session.pending.size > 0 || session.prefetched),
    );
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
): Promise<void> {
  if (!(await sessions.areAtWork()) && !events.busy) await targets.turnEnded();
}
