import { randomBytes } from 'node:crypto';
import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { PROTOCOL } from '../../shared/contract/protocol.ts';
import { build } from '../system/build.ts';
import { version } from '../system/layout.ts';
import { Connection, type Service } from './connection.ts';
import { listen, type Listener } from './listener.ts';
import { type AppRecord, readRecord, removeRecord, writeRecord } from './record.ts';

/** Time to accept those who connected just before the socket went. */
const STRAGGLERS_MS = 30;

/** The socket, its connections and the `app.json` that leads to them. */
export class Server {
  readonly #dataDir: string;
  readonly #host: AppRecord['host'];
  readonly #service: Service;
  readonly #token = randomBytes(32).toString('hex');
  readonly #connections = new Set<Connection>();
  #listener?: Listener;

  constructor(dataDir: string, host: AppRecord['host'], service: Service) {
    this.#dataDir = dataDir;
    this.#host = host;
    this.#service = { ...service, token: process.platform === 'win32' ? this.#token : undefined };
  }

  /** Listens and says where. Called again, it restores whichever of the two has been deleted. */
  async publish(): Promise<void> {
    if (!this.#listener?.reachable()) {
      this.#listener?.close();
      this.#listener = await listen(this.#dataDir, (socket) => this.#accept(socket));
    }
    const [socket, token, host] = [this.#listener.address, this.#token, this.#host];
    const published = readRecord(this.#dataDir);
    if (published?.token === token && published.socket === socket) return;
    const app = {
      pid: process.pid,
      version,
      build,
      protocol: PROTOCOL,
      host,
      data_dir: this.#dataDir,
    };
    await writeRecord(this.#dataDir, { ...app, socket, token });
  }

  /** Must end before the lock is released, or it could delete the next owner's socket. */
  async withdraw(): Promise<void> {
    this.#listener?.hide();
    await sleep(STRAGGLERS_MS);
    this.#listener?.close();
    if (readRecord(this.#dataDir)?.token === this.#token) removeRecord(this.#dataDir);
  }

  async hangUp(): Promise<void> {
    await Promise.all([...this.#connections].map((connection) => connection.close()));
  }

  #accept(socket: Socket): void {
    const connection = new Connection(socket, this.#service);
    this.#connections.add(connection);
    socket.on('close', () => this.#connections.delete(connection));
  }
}
