import { addAbortListener } from 'node:events';
import { type Client, connect } from '../main/host/client.ts';
import { dataDir } from '../main/system/homes.ts';
import type { CancellableCall } from '../shared/contract/index.ts';

/** Works with the app, which is started if need be. */
export async function withApp<T>(work: (client: Client) => Promise<T>): Promise<T> {
  const client = (await connect(dataDir(), { start: true }))!;
  try {
    return await work(client);
  } finally {
    client.close();
  }
}

/** One request to the app, which is started if need be. Hanging up is what cancels it. */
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
