import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, existsSync, lstatSync, mkdtempSync, rmdirSync, rmSync } from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { GlanceError, messageOf } from '../../shared/errors.ts';

/** macOS allows a socket's path 104 bytes and Linux 108. Past that, some systems cut it silently. */
const MAX_PATH_BYTES = 100;

const NAME = 'app.sock';
/** Starts the name of the temporary folder for a socket that cannot be in the data folder. */
const SPARE_PREFIX = 'glance-socket-';

export interface Listener {
  address: string;
  reachable(): boolean;
  /** Stops new clients finding it. Those already on their way in are still accepted. */
  hide(): void;
  close(): void;
}

type Accept = (socket: net.Socket) => void;

/** Listens where only this user can connect. The caller must hold the data folder's lock. */
export async function listen(dataDir: string, accept: Accept): Promise<Listener> {
  if (process.platform === 'win32') {
    const address = `\\\\.\\pipe\\glance-${randomBytes(16).toString('hex')}`;
    const server = await bind(address, accept);
    return { address, reachable: () => true, hide() {}, close: () => server.close() };
  }
  let failure: unknown;
  // The data folder's path may be too long for a socket, or its file system may have none.
  for (const parent of [undefined, os.tmpdir(), '/tmp']) {
    try {
      const folder = parent ? mkdtempSync(path.join(parent, SPARE_PREFIX)) : dataDir;
      return await listenAt(path.join(folder, NAME), accept);
    } catch (error) {
      failure = error;
    }
  }
  throw new GlanceError(`Glance cannot open its socket: ${messageOf(failure)}.`);
}

/** The data folder that a socket lies in. A pipe, or a socket in a temporary folder, tells none. */
export function folderServedAt(address: string): string | undefined {
  const folder = path.dirname(address);
  const isInside =
    path.basename(address) === NAME && !path.basename(folder).startsWith(SPARE_PREFIX);
  return isInside ? folder : undefined;
}

/** Deletes a socket, and the temporary folder that was made for it. */
export function removeSocket(address: string): void {
  const folder = path.dirname(address);
  try {
    if (lstatSync(address, { throwIfNoEntry: false })?.isSocket()) rmSync(address);
    if (path.basename(folder).startsWith(SPARE_PREFIX)) rmdirSync(folder);
  } catch {
    // It is gone already, or not ours to delete.
  }
}

async function listenAt(address: string, accept: Accept): Promise<Listener> {
  const hide = () => removeSocket(address);
  try {
    if (Buffer.byteLength(address) > MAX_PATH_BYTES) throw new Error('its path is too long');
    rmSync(address, { force: true });
    const server = await bind(address, accept);
    chmodSync(address, 0o600);
    return { address, reachable: () => existsSync(address), hide, close: () => server.close() };
  } catch (error) {
    hide();
    throw error;
  }
}

async function bind(address: string, accept: Accept): Promise<net.Server> {
  // A client may stop writing and still wait for its answers.
  const server = net.createServer({ allowHalfOpen: true }, accept).listen({ path: address });
  await once(server, 'listening');
  // A failed accept, as when descriptors run out, costs that one client.
  return server.on('error', () => {});
}
