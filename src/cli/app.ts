import { type Client, connect } from '../main/host/client.ts';
import { dataDir } from '../main/system/homes.ts';
import type { Call } from '../shared/contract/index.ts';

/** Works with the app, which is started if need be. */
export async function withApp<T>(work: (client: Client) => Promise<T>): Promise<T> {
  const client = (await connect(dataDir(), { start: true }))!;
  try {
    return await work(client);
  } finally {
    client.close();
  }
}

/** One request to the app, which is started if need be. */
export const call: Call = (method, request) => withApp((client) => client.call(method, request));

/** The status of the app, if one runs. Starts none. */
export async function runningApp() {
  const client = await connect(dataDir(), { start: false });
  try {
    return await client?.call('status', {});
  } finally {
    client?.close();
  }
}
