import { once } from 'node:events';
import net from 'node:net';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';
import { Events } from '../../src/main/events.ts';
import { historyHandlers } from '../../src/main/history/handlers.ts';
import { connect } from '../../src/main/host/client.ts';
import { type HostOptions, startHost } from '../../src/main/host/host.ts';
import { Imaging } from '../../src/main/imaging/client.ts';
import { readRecord } from '../../src/main/rpc/record.ts';
import { openStore } from '../../src/main/store/index.ts';
import type { Handlers } from '../../src/shared/contract/index.ts';
import { tempFolder } from '../../src/testing/folder.ts';

interface Options extends Partial<Omit<HostOptions, 'createApp'>> {
  handlers?: Partial<Handlers>;
}

/** A host in this process, around the real store and any handlers that a test adds. */
export async function testHost({
  dataDir = tempFolder(),
  host = 'headless',
  handlers,
}: Options = {}) {
  const logged: string[] = [];
  const log = (what: string) => void logged.push(what);
  const started = await startHost({
    dataDir,
    host,
    createApp() {
      const events = new Events();
      const store = openStore(dataDir, events, log);
      const all = {
        ...historyHandlers({ store, imaging: new Imaging() }),
        ...handlers,
      } as Handlers;
      return { handlers: all, events, log, close: async () => store.close() };
    },
  });
  onTestFinished(() => started?.close());
  return { host: started!, dataDir, logged };
}

export async function testClient(dataDir: string, start = false) {
  const client = (await connect(dataDir, { start }))!;
  onTestFinished(() => client.close());
  return client;
}

/** A connection that sends bytes as they are given. */
export async function rawClient(dataDir: string) {
  const socket = net.connect({ path: readRecord(dataDir)!.socket });
  onTestFinished(() => void socket.destroy());
  await once(socket, 'connect');
  const lines = createInterface({ input: socket })[Symbol.asyncIterator]();
  const next = async () => JSON.parse((await lines.next()).value);
  const ask = (line: string | Buffer) => {
    socket.write(Buffer.concat([Buffer.from(line), Buffer.from('\n')]));
    return next();
  };
  return { socket, next, ask };
}

export const request = (method: string, params: unknown = {}, more = {}) =>
  JSON.stringify({ jsonrpc: '2.0', id: 1, method, params, ...more });
