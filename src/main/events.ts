import { randomUUID } from 'node:crypto';
import type { Activity, AppEvent } from '../shared/contract/events.ts';

type Listener = (event: AppEvent) => void;

/** Tells subscribers what happens, and keeps the list of work in progress. */
export class Events {
  readonly #listeners = new Set<Listener>();
  readonly #activities = new Map<string, Activity>();

  /** A new subscriber is told at once what is in progress. Returns the way to unsubscribe. */
  subscribe(listener: Listener): () => void {
    this.#listeners.add(listener);
    if (this.#activities.size > 0) listener(this.#activityEvent());
    return () => this.#listeners.delete(listener);
  }

  emit(event: AppEvent): void {
    for (const listener of this.#listeners) listener(event);
  }

  get busy(): boolean {
    return this.#activities.size > 0;
  }

  get activityIds(): string[] {
    return [...this.#activities.keys()];
  }

  /** Shows `work` as in progress until it ends. */
  async during<T>(
    what: Pick<Activity, 'kind' | 'subject' | 'session'>,
    work: (report: (progress: number) => void) => Promise<T>,
  ): Promise<T> {
    const activity: Activity = { ...what, id: randomUUID(), started_at: Date.now() };
    this.#activities.set(activity.id, activity);
    this.emit(this.#activityEvent());
    try {
      return await work((progress) => {
        activity.progress = progress;
        this.emit(this.#activityEvent());
      });
    } finally {
      this.#activities.delete(activity.id);
      this.emit(this.#activityEvent());
    }
  }

  #activityEvent(): AppEvent {
    return { type: 'activity', activities: [...this.#activities.values()] };
  }
}
