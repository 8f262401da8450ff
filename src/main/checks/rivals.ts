import { LRUCache } from 'lru-cache';
import type { Baseline } from './session-state.ts';

/** An edit left unchecked for this long has been abandoned. */
const WORKING_MS = 10 * 60_000;

/** Knows which sessions are editing against one target, whose changes then mix on its screen. */
export class Rivals {
  readonly #work = new LRUCache<string, { session: string; app: string; until: number }>({
    max: 1000,
  });

  edited(session: string, baseline: Baseline): void {
    const app = appOf(baseline);
    this.#work.set(`${session}\n${app}`, { session, app, until: Date.now() + WORKING_MS });
  }

  /** Ends a session's spell of editing, and warns if another's overlapped with it. */
  checked(session: string, baseline: Baseline): string | undefined {
    const app = appOf(baseline);
    const own = this.#work.get(`${session}\n${app}`);
    if (own) own.until = Math.min(own.until, Date.now());
    const rival = this.#work.find(
      (work) => work.app === app && work.session !== session && work.until > baseline.at,
    );
    return (
      rival &&
      'Another session has been editing against this target, so some changes may not be yours.'
    );
  }
}

/** Every page of a site shows the same code. */
const appOf = ({ target }: Baseline): string =>
  target.platform === 'web' ? new URL(target.device_id).origin : target.device_id;
