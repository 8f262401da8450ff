import { GlanceError } from '../../shared/errors.ts';
import { type Host, type HostOptions, startHost } from './host.ts';

/** Longer than a pause between an agent's turns, so that the browser is still warm for the next. */
const IDLE_MS = 15 * 60_000;

/** How long a stray handle may keep the process once the app has closed. */
const LINGER_MS = 200;

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

interface Options extends Omit<HostOptions, 'host'> {
  exitWhenIdle: boolean;
}

/** Runs the app as this process's whole job, until it is stopped, taken over or idle. */
export async function runHeadless({ dataDir, exitWhenIdle, createApp }: Options): Promise<void> {
  // The client that started this process stops reading once it has connected.
  process.stderr.on('error', () => {});
  const starting = startHost({ dataDir, host: 'headless', createApp });
  const close = () => void starting.then((host) => host?.close()).catch(() => {});
  for (const signal of SIGNALS) process.on(signal, close);

  const host = await starting;
  if (!host) {
    // A client that starts the app on demand can use the one that already runs.
    if (exitWhenIdle) return;
    throw new GlanceError(`Glance is already running on ${dataDir}; "glance stop" stops it.`);
  }
  process.on('unhandledRejection', (error) => host.log('A background task failed', error));
  process.on('uncaughtException', (error) => {
    host.log('Closing after an unexpected fault', error.stack ?? error);
    process.exitCode = 2;
    close();
  });
  if (exitWhenIdle) closeWhenIdle(host);
  await host.closed;
  setTimeout(() => process.exit(), LINGER_MS).unref();
}

/** It sleeps until the earliest moment at which the app could have been idle for long enough. */
export function closeWhenIdle(host: Host, idleMs = IDLE_MS): void {
  const left = idleMs - host.idleMs();
  if (left <= 0) void host.close();
  else setTimeout(closeWhenIdle, left, host, idleMs).unref();
}
