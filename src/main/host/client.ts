// Every command loads this, so it imports neither the schemas nor SQLite.
import { setTimeout as sleep } from 'node:timers/promises';
import type { AppEvent } from '../../shared/contract/events.ts';
import type { Call } from '../../shared/contract/index.ts';
import { PROTOCOL } from '../../shared/contract/protocol.ts';
import { GlanceError } from '../../shared/errors.ts';
import { plain } from '../../shared/text.ts';
import { isOutdated } from '../system/build.ts';
import { version } from '../system/layout.ts';
import { requestInTime } from './deadline.ts';
import { launch } from './launch.ts';
import { Link } from '../rpc/link.ts';
import { closeOrKill } from './stop.ts';
import { POLL_MS } from '../system/wait.ts';
import { wasNotRun } from '../rpc/wire.ts';

export { stopApp } from './stop.ts';

/** From one host letting go of the folder to the next one listening. */
const SUCCESSOR_MS = 5000;
const MAX_SENDS = 5;

export interface Client {
  call: Call;
  subscribe(listener: (event: AppEvent) => void): Promise<void>;
  close(): void;
}

/** Undefined if no app runs and `start` is off. The client follows the app from host to host. */
export async function connect(
  dataDir: string,
  { start }: { start: boolean },
): Promise<Client | undefined> {
  const first = start ? await findOrStart(dataDir) : await Link.open(dataDir);
  if (!first) return undefined;
  const listeners: Array<(event: AppEvent) => void> = [];
  let current = Promise.resolve(first);
  let closed = false;

  async function listen(link: Link): Promise<void> {
    link.onEvent = (event) => listeners.forEach((listener) => listener(event));
    await requestInTime(link, 'subscribe', {});
  }

  async function reconnect(old: Link): Promise<Link> {
    await old.closed;
    const link = start ? await findOrStart(dataDir) : await awaitSuccessor(dataDir);
    // If this host is closing too, the request that follows finds that out.
    if (listeners.length > 0) await listen(link).catch(() => {});
    return link;
  }

  async function send<T>(request: (link: Link) => Promise<T>): Promise<T> {
    for (let sends = 1; ; sends++) {
      const used = current;
      const link = await used;
      try {
        return await request(link);
      } catch (error) {
        if (!wasNotRun(error) || closed || sends === MAX_SENDS) throw error;
        if (current !== used) continue;
        current = reconnect(link);
        // The next call tries again, rather than inherit this failure.
        current.catch(() => (current = used));
      }
    }
  }

  return {
    call: ((method, params) => send((link) => requestInTime(link, method, params))) as Call,
    async subscribe(listener) {
      listeners.push(listener);
      await send(listen);
    },
    close() {
      closed = true;
      current.then((link) => link.close()).catch(() => {});
    },
  };
}

async function findOrStart(dataDir: string): Promise<Link> {
  const link = await Link.open(dataDir);
  if (!link) return launch(dataDir);
  if (isOutdated(link.record)) {
    await closeOrKill(dataDir, link, { handover: true });
    return launch(dataDir);
  }
  if (link.record.protocol === PROTOCOL) return link;
  link.close();
  throw new GlanceError(
    `Glance ${plain(link.record.version, 40)} is running, and this command (${version}) does not ` +
      'speak its protocol; upgrade the command, or run "glance stop".',
  );
}

async function awaitSuccessor(dataDir: string): Promise<Link> {
  for (let waited = 0; waited < SUCCESSOR_MS; waited += POLL_MS) {
    const link = await Link.open(dataDir);
    if (link) return link;
    await sleep(POLL_MS);
  }
  throw new GlanceError('The Glance app has stopped.');
}
