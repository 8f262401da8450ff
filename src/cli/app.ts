import { addAbortListener } from 'node:events';
import { type Client, connect, stopApp } from '../main/host/client.ts';
import { dataDir } from '../main/system/homes.ts';
import { until } from '../main/system/wait.ts';
import type { CancellableCall } from '../shared/contract/index.ts';

const WIND_UP_MS = 3000;

/** Works with the app, which is started if need be. */
export async function withApp<T>(work: (client: Client) => Promise<T>): Promise<T> {
  const client = (await connect(dataDir(), { start: true }))!;
  try {
    return await work(client);
  } finally {
    client.close();
  }
}

/** As `withApp`, but an app that had to be started is stopped again, unless others have come to use it. */
export async function withPassingApp(
  signal: AbortSignal,
  work: (client: Client) => Promise<void>,
): Promise<void> {
  const wasRunning = await runningApp();
  try {
    await withApp((client) => {
      signal.throwIfAborted();
      addAbortListener(signal, () => client.close());
      return work(client);
    });
  } finally {
    if (!wasRunning && (await comesToRest().catch(() => false))) await stopApp(dataDir());
  }
}

/** Whether a windowless app runs and has no work, or none once a cancelled check has wound up. */
async function comesToRest(): Promise<boolean> {
  const client = await connect(dataDir(), { start: false });
  let isBusy = false;
  try {
    await client?.subscribe((event) => {
      if (event.type === 'activity') isBusy = event.activities.length > 0;
    });
    const status = await client?.call('status', {});
    return status?.host === 'headless' && (await until(() => !isBusy, WIND_UP_MS));
  } finally {
    client?.close();
  }
}

/** One request to the app, which is started if need be. Closing the connection cancels it. */
export const call: CancellableCall = (method, request, signal) =>
  withApp((client) => {
    signal?.throwIfAborted();
    if (signal) addAbortListener(signal, () => client.close());
    return client.call(method, request);
  });

/** The status of the app, if one runs. Starts none. */
export async function runningApp() {
  const client = await connect(dataDir(), { start: false });
  try {
    return await client?.call('status', {});
  } finally {
    client?.close();
  }
}
