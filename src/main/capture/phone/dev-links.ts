// Glance's connections to the tools that bring an edit to a running app.
import type { DeviceSignals } from '../../../shared/signals.ts';
import type { Log } from '../../system/log.ts';

const RETRY_MS = 3000;
const CONNECT_LIMIT_MS = 20_000;
const LINGER_MS = 10 * 60_000;

export interface EditToShow {
  files: string[];
  editedAt?: number;
  /** A person has asked, who may have saved any file. */
  isByHand?: boolean;
  /** How long an edit gets to show when nothing tells that it has. */
  waitMs: number;
}

/** Metro, or a Flutter app's VM. */
export interface DevLink {
  readonly isOpen: boolean;
  /** Glance itself has had the app reload. */
  readonly hasReloaded?: boolean;
  /** Resolves once the app has the edit, or cannot get it. */
  deliver(edit: EditToShow, signal: AbortSignal): Promise<void>;
  report(): Pick<DeviceSignals, 'build' | 'errors'>;
  /** Whether it is known to have sent the app nothing for a file that changed. */
  hasPassedOver?(file: string): boolean;
  close(): void;
}

/** A link that may still be being made. There may turn out to be none. */
export interface Linking {
  ready: Promise<DevLink | undefined>;
  link?: DevLink;
}

export class DevLinks {
  readonly #log: Log;
  readonly #all = new Map<string, Linking & { endedAt?: number }>();
  #closing?: NodeJS.Timeout;

  constructor(log: Log) {
    this.#log = log;
  }

  /** The link of a project to a device. One that was lost or not found is sought again in a while. */
  of(key: string, connect: (signal: AbortSignal) => Promise<DevLink | undefined>): Linking {
    clearTimeout(this.#closing);
    const known = this.#all.get(key);
    const isFresh = Date.now() - (known?.endedAt ?? Infinity) < RETRY_MS;
    if (known && (known.link ? known.link.isOpen : isFresh)) return known;
    known?.link?.close();
    const ready = connect(AbortSignal.timeout(CONNECT_LIMIT_MS))
      .catch((error: unknown) => void this.#log("The app's dev server could not be asked", error))
      .then((link) => Object.assign(linking, { link, endedAt: Date.now() }).link);
    const linking: Linking = { ready };
    this.#all.set(key, linking);
    return linking;
  }

  /** A person's edit comes between two commands, and only a link that is open then hears of it. */
  closeLater(): void {
    clearTimeout(this.#closing);
    this.#closing = setTimeout(() => this.close(), LINGER_MS).unref();
  }

  close(): void {
    for (const { ready } of this.#all.values()) void ready.then((link) => link?.close());
    this.#all.clear();
  }
}
