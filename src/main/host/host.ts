import { rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Call, Status } from '../../shared/contract/index.ts';
import { messageOf } from '../../shared/errors.ts';
import type { App } from '../app.ts';
import type { Events } from '../events.ts';
import type { Log } from '../system/log.ts';
import { claim } from './claim.ts';
import { Dispatcher } from '../rpc/dispatcher.ts';
import { drain } from '../rpc/drain.ts';
import type { Lock } from './lock.ts';
import { Server } from '../rpc/server.ts';
import { CLEAN_UP_MS, DRAIN_MS } from './stop.ts';
import { endsWithin } from '../system/wait.ts';

/** Cleaners of temporary folders delete sockets, and a host that no one can reach blocks the next. */
const REPUBLISH_MS = 5000;

export interface HostOptions {
  dataDir: string;
  host: Status['host'];
  createApp: (options: { dataDir: string; host: Status['host'] }) => App;
}

export interface Host {
  /** Validates just as the socket does. */
  call: Call;
  events: Events;
  log: Log;
  /** How long there has been no request and no work in progress. */
  idleMs(): number;
  close(): Promise<void>;
  closed: Promise<void>;
}

/** Owns a data folder and serves the app on its socket. Undefined if another process owns it. */
export async function startHost({
  dataDir: folder,
  host,
  createApp,
}: HostOptions): Promise<Host | undefined> {
  const dataDir = path.resolve(folder);
  const errorFile = path.join(dataDir, 'start-error.txt');
  let lock: Lock | undefined;
  try {
    lock = await claim(dataDir, host);
    if (!lock) return undefined;
    await rm(errorFile, { force: true });
    return await serve(createApp({ dataDir, host }), dataDir, host, lock);
  } catch (error) {
    await writeFile(errorFile, `${messageOf(error)}\n`, { mode: 0o600 }).catch(() => {});
    lock?.release();
    throw error;
  }
}

/** Puts the app on its socket, and keeps it there until it closes. */
async function serve(app: App, dataDir: string, host: Status['host'], lock: Lock): Promise<Host> {
  const { events, log } = app;
  const dispatcher = new Dispatcher(app.handlers, log);
  const server = new Server(dataDir, host, {
    events,
    dispatch(method, params, signal) {
      if (method !== 'stop') return dispatcher.dispatch(method, params, signal);
      const handover = (params as { handover?: unknown } | null | undefined)?.handover === true;
      void close(handover ? DRAIN_MS.handover : DRAIN_MS.stop);
      return Promise.resolve({});
    },
  });
  events.subscribe(
    ({ type }) => type === 'activity' && (dispatcher.lastActive = performance.now()),
  );

  const closed = Promise.withResolvers<void>();
  const logged = (what: string) => (error: unknown) => log(what, error);
  let published = server.publish();
  const upkeep = setInterval(() => {
    if (lock.isIntact()) published = server.publish().catch(logged('Could not restore the socket'));
    else void close(0);
  }, REPUBLISH_MS).unref();

  let closing = false;
  let patienceMs = Infinity;
  /** A second call can shorten the wait of the first. */
  async function close(patience: number): Promise<void> {
    patienceMs = Math.min(patienceMs, patience);
    if (closing) return closed.promise;
    closing = true;
    clearInterval(upkeep);
    await drain(dispatcher, events, () => patienceMs);
    await Promise.allSettled([published]);
    await server.withdraw().catch(logged('Could not remove app.json'));
    await endsWithin(app.close().catch(logged('Could not close cleanly')), CLEAN_UP_MS);
    lock.release();
    // Last, so that a client that sees its connection end finds the folder free.
    await server.hangUp();
    closed.resolve();
  }

  await published.catch(async (error: unknown) => {
    await close(0);
    throw error;
  });
  return {
    call: ((method, request) => dispatcher.dispatch(method, request)) as Call,
    events,
    log,
    idleMs: () =>
      events.busy || dispatcher.running.size > 0 ? 0 : performance.now() - dispatcher.lastActive,
    close: () => close(DRAIN_MS.stop),
    closed: closed.promise,
  };
}
