import { LRUCache } from 'lru-cache';
import { appKeyOf } from '../views/view.ts';

/** Knows which sessions are editing against one app, whose changes then mix on its screen. */
export class ConcurrentEdits {
  /** For each session: the apps that it has unchecked edits on, and when it last worked on each. */
  readonly #work = new LRUCache<string, Map<string, { at: number; isOpen: boolean }>>({
    max: 1000,
  });

  edited(session: string, target: string, at: number): void {
    const apps = this.#work.get(session) ?? new Map<string, { at: number; isOpen: boolean }>();
    this.#work.set(session, apps.set(appKeyOf(target), { at, isOpen: true }));
  }

  /** Ends a session's spell of editing. Tells whether another's reached past `since`. */
  checked(session: string, target: string, since: number, now: number): boolean {
    const app = appKeyOf(target);
    const own = this.#work.get(session);
    if (own?.get(app)?.isOpen) own.set(app, { at: now, isOpen: false });
    return [...this.#work].some(([id, apps]) => id !== session && (apps.get(app)?.at ?? 0) > since);
  }
}
