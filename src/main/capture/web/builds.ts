import { pause } from '../../system/wait.ts';
import { RELOAD_WAIT_MS } from '../reload.ts';
import type { RefreshOptions } from '../target.ts';
import { type DevServer, readNews } from './dev-servers.ts';

const POLL_MS = 10;
const BUILD_LIMIT_MS = 20_000;
/** An edit can be reported this long after it was written, and so after its own update. */
const REPORT_LAG_MS = 1500;
/** An update from that span may also be the previous edit's: the watcher gets this long to say. */
const WATCHER_MS = 400;

/** What a dev server has said about new code. All times are `Date.now()`. */
export class Builds {
  /** When the server last spoke of new code, or 0. */
  announcedAt = 0;
  /** Since when every announcement has been heard. */
  #heardSince = Infinity;
  #building = false;
  /** The last build whose start it told of. */
  #build = { begunAt: 0, endedAt: 0 };

  /** Whether the server tells of its builds. */
  get isHeard(): boolean {
    return this.#heardSince < Infinity;
  }

  /** Takes in one message of the server's socket. */
  hear(message: string, servers: DevServer[]): void {
    const news = readNews(message, servers);
    if (news === 'hello') this.#heardSince = Math.min(this.#heardSince, Date.now());
    if (!news || news === 'hello' || this.#heardSince === Infinity) return;
    if (news === 'finished' && !this.#building) return;
    this.announcedAt = Date.now();
    if (news === 'building') this.#build = { begunAt: this.announcedAt, endedAt: 0 };
    else if (this.#building) this.#build.endedAt = this.announcedAt;
    this.#building = news === 'building';
  }

  /** For a socket whose greeting came before anyone listened. */
  assumeHello(): void {
    this.#heardSince = Date.now();
  }

  hangUp(): void {
    this.#heardSince = Infinity;
    this.#building = false;
  }

  /**
   * Whether the server is known to have built nothing new since `time`. Until `heardUntil` a page
   * was open, which would itself have taken in new code.
   */
  quietSince(time: number, heardUntil: number): boolean {
    return this.#heardSince <= heardUntil && this.announcedAt < time && !this.#building;
  }

  /** Waits until the server has built the edit, or has had the time to. */
  async awaitBuild({ editedAt = 0, waitMs = RELOAD_WAIT_MS }: RefreshOptions, signal: AbortSignal) {
    // A clock that jumped back cannot make the wait longer.
    const since = Math.min(editedAt, Date.now());
    const patience = () => {
      // A build that was long under way, as of a page just asked for, may have read the old file.
      const { begunAt, endedAt } = this.#build;
      if (begunAt < since - REPORT_LAG_MS && endedAt >= since) return endedAt - since + waitMs;
      if (this.announcedAt >= since) return 0;
      return this.announcedAt >= since - REPORT_LAG_MS ? Math.min(WATCHER_MS, waitMs) : waitMs;
    };
    const building = () => this.#building && Date.now() < this.announcedAt + BUILD_LIMIT_MS;
    while (building() || Date.now() < since + patience()) await pause(POLL_MS, signal);
  }
}
