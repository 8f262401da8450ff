import { EventEmitter } from 'node:events';
import type { Activity, AppEvent } from '../../shared/contract/events.ts';
import type { Call } from '../../shared/contract/index.ts';
import { GlanceError, messageOf } from '../../shared/errors.ts';
import type { Host } from '../host/host.ts';
import { dataDir, hermesHome } from '../system/homes.ts';

/** Resolves to undefined if another window owns the folder. */
export type StartHost = (dataDir: string) => Promise<Host | undefined>;

/** The app that the window shows, which changes with the Hermes profile. */
export class Workspace extends EventEmitter<{ event: [AppEvent]; opened: [] }> {
  home = hermesHome();
  activities: Activity[] = [];
  readonly #startHost: StartHost;
  readonly #onStopped: () => void;
  #host: Host | undefined;
  #failure = 'Glance is not running.';

  /** `onStopped` is called when the app is stopped from outside, as by `glance stop`. */
  constructor(startHost: StartHost, onStopped: () => void) {
    super();
    this.#startHost = startHost;
    this.#onStopped = onStopped;
  }

  get dataDir(): string {
    return dataDirFor(this.home);
  }

  readonly call: Call = (method, request) =>
    this.#host?.call(method, request) ?? Promise.reject(new GlanceError(this.#failure));

  /** False if another window owns the folder. If the app cannot start, every call says why. */
  async start(): Promise<boolean> {
    try {
      const host = await this.#startHost(this.dataDir);
      if (host) this.#adopt(host);
      return host !== undefined;
    } catch (error) {
      this.#failure = messageOf(error);
      return true;
    }
  }

  /** Moves to the profile at `home`. If its app cannot start, the current one stays. */
  async open(home: string): Promise<void> {
    const previous = this.#host;
    if (!previous || dataDirFor(home) !== this.dataDir) {
      const host = await this.#startHost(dataDirFor(home));
      if (!host) throw new GlanceError('Another Glance window is showing that profile.');
      this.#adopt(host);
    }
    this.home = home;
    this.emit('opened');
    if (previous !== this.#host) await previous?.close();
  }

  async close(): Promise<void> {
    const host = this.#host;
    this.#host = undefined;
    await host?.close();
  }

  #adopt(host: Host): void {
    this.#host = host;
    this.activities = [];
    host.events.subscribe((event) => {
      if (this.#host !== host) return;
      if (event.type === 'activity') this.activities = event.activities;
      this.emit('event', event);
    });
    void host.closed.then(() => {
      if (this.#host === host) this.#onStopped();
    });
  }
}

const dataDirFor = (home: string) => dataDir({ ...process.env, HERMES_HOME: home });
