// A session's stored state at run time.
import type { Effect, SessionEvent } from '../session/events.ts';
import { baselinesOf, filesOf } from '../session/queries.ts';
import { reduce } from '../session/reduce.ts';
import type { SessionState } from '../session/state.ts';
import { isSameApp } from '../views/view.ts';
import { recordingsOf } from './baselines/recordings.ts';
import type { Services } from './services.ts';

/** One agent session, its subagents included. Only `apply` changes its state. */
export class Session {
  readonly id: string;
  readonly #services: Services;
  #state: SessionState;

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
        if (effect.type === 'story' && effect.event.kind === 'edit' && state.turn) {
          store.turns.noteEdit({ session: this.id, turn: state.turn });
        }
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

  /** An app's server has taken another port. */
  move(from: string, to: string): void {
    this.apply({ type: 'move', from, to });
    for (const recording of recordingsOf(this.#services, baselinesOf(this.#state))) {
      if (isSameApp({ target: recording.url }, { target: from })) recording.moveTo(to);
    }
  }

  /** Takes note of the failing checks that the user has approved in the window, or no longer does. */
  applyReviews(): void {
    for (const { check_id: checkId, approved } of this.#state.failures) {
      const reviewed = this.#services.store.entries.get(checkId)?.reviewed ?? approved;
      if (reviewed !== approved) this.apply({ type: 'review', checkId, approved: reviewed });
    }
  }
}
