import { LRUCache } from 'lru-cache';
import type { StoryEvent } from '../../shared/history.ts';
import type { Store } from '../store/index.ts';
import type { Standby } from './baselines/standby.ts';
import { failures, isOtherPage, pageOf } from './gate/failures.ts';
import { type GateEvent, step } from './gate/gate.ts';
import type { Gate } from './gate/state.ts';
import type { HeadStart } from './looking/head-start.ts';
import type { WorkTree } from '../project/work-tree.ts';
import { type Baseline, SessionState } from './session-state.ts';

/** One agent session, its subagents included: the stored state, and the work under way for it. */
export class Session {
  readonly id: string;
  readonly #store: Store;
  #state: SessionState;

  standby?: Standby;
  headStart?: HeadStart;
  /** When a file that is no UI was first written since the standby frames were taken. */
  otherEditAt?: number;
  tree?: { folder: string; files: WorkTree };
  /** Settles when the baselines of the edits so far are stored. */
  storing: Promise<void> = Promise.resolve();

  constructor(id: string, store: Store) {
    this.id = id;
    this.#store = store;
    this.#state = SessionState.safeParse(store.sessions.load(id)).data ?? SessionState.parse({});
  }

  get state(): SessionState {
    return this.#state;
  }

  get gate(): Gate {
    return this.#state.gate;
  }

  baseline(id: string | undefined): Baseline | undefined {
    return this.#state.baselines.find((baseline) => baseline.view.id === id);
  }

  /** Stores first, so that memory never runs ahead of a disk that is full. */
  update(change: Partial<SessionState>): void {
    const state = { ...this.#state, ...change };
    const held = state.baselines.map((baseline) => baseline.look.frame.path);
    this.#store.sessions.save(this.id, state, held);
    this.#state = state;
  }

  /** Runs the gate on an event, and gives its message. */
  apply(event: GateEvent, change?: Partial<SessionState>): string | undefined {
    const { gate, message } = step(this.gate, event);
    if (gate !== this.gate || change) this.update({ ...change, gate });
    return message;
  }

  /** Takes note if the user has approved a failing check in the window. */
  heedApproval(): void {
    for (const { id } of failures(this.gate)) {
      if (this.#store.entries.get(id)?.reviewed) this.apply({ type: 'approve', checkId: id });
    }
  }

  /** The other pages of the site that `screen` is on that have a baseline or are broken. */
  routesBesides(screen = ''): string[] {
    const screens = [
      ...failures(this.gate).map((check) => check.screen),
      ...this.#state.baselines.map(({ view }) => view.id),
    ];
    const others = screens.filter((other) => isOtherPage(other, screen));
    return [...new Set(others.map((other) => pageOf(other)!.route))];
  }

  /** Adds to the story of the turn. */
  tell(kind: StoryEvent['kind'], text: string, entryId: string | null = null): void {
    const event = { at: Date.now(), kind, text, entry_id: entryId };
    this.#store.story.add(this.id, this.gate.turn, event);
  }

  /** The message, unless this session has had it before. */
  once(message: string): string | undefined {
    if (this.#state.hints.includes(message)) return undefined;
    this.update({ hints: [...this.#state.hints.slice(-9), message] });
    return message;
  }

  /** Ends the background work and frees its files. */
  rest(): void {
    this.standby?.discard();
    this.headStart?.discard();
    this.tree?.files.rest();
    this.standby = this.headStart = undefined;
  }
}

/** The sessions in use. Only one process owns the store, so a cached one is never stale. */
export class Sessions {
  readonly #store: Store;
  readonly #open = new LRUCache<string, Session>({
    max: 100,
    ttl: 60 * 60_000,
    ttlAutopurge: true,
    updateAgeOnGet: true,
    dispose: (session) => session.rest(),
  });

  constructor(store: Store) {
    this.#store = store;
  }

  /** The session that an id belongs to: its own, or a subagent's or a task's parent. */
  get(id: string): Session {
    const root = this.#store.sessions.resolve(id);
    const session = this.#open.get(root) ?? new Session(root, this.#store);
    this.#open.set(root, session);
    return session;
  }

  close(): void {
    this.#open.clear();
  }
}
