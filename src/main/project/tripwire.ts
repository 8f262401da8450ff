import { type FSWatcher, watch } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';

/** Watches are a limited resource that the user's dev server needs too. */
const MAX_FOLDERS = 1000;

/**
 * Tells that nothing in some folders has changed, which saves asking each file. Only Linux queues
 * an event before the write returns; elsewhere one can come after the command has ended.
 */
export class Tripwire {
  #watchers: FSWatcher[] = [];
  #armed = false;

  /** Forgets the folders so far. Call it before they are read again. */
  reset(): void {
    this.close();
    this.#armed = process.platform === 'linux';
  }

  add(folder: string): void {
    if (!this.#armed) return;
    const trip = () => this.close();
    if (this.#watchers.length >= MAX_FOLDERS) return trip();
    try {
      this.#watchers.push(watch(folder, { persistent: false }, trip).on('error', trip));
    } catch {
      trip();
    }
  }

  async isIntact(): Promise<boolean> {
    // An event that is already queued is delivered by the loop's next poll.
    await nextTurn();
    await nextTurn();
    return this.#armed;
  }

  close(): void {
    this.#armed = false;
    for (const watcher of this.#watchers.splice(0)) watcher.close();
  }
}
