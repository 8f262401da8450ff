import { once } from 'node:events';
import { statSync } from 'node:fs';
import net from 'node:net';
import type { AppEvent } from '../../shared/contract/events.ts';
import { MAX_MESSAGE_BYTES } from '../../shared/contract/protocol.ts';
import { codeOf, GlanceError } from '../../shared/errors.ts';
import { attempt } from '../system/attempt.ts';
import { splitLines } from './lines.ts';
import { type AppRecord, readRecord } from './record.ts';
import { CODES, decode, encode, notRun, RpcError, TOO_LARGE } from './wire.ts';

/** A full page of long measurements is larger than any request may be. */
const MAX_ANSWER_BYTES = 16 * MAX_MESSAGE_BYTES;

export const FROZEN = 'The Glance app is not answering; end it with "glance stop".';
const FORBIDDEN =
  'This sandbox does not let a command reach the Glance app; call the glance_check tool instead, or run the command outside the sandbox.';
const STOPPED = 'The Glance app stopped before it answered; try again.';
const NONSENSE = 'The Glance app sent an answer that makes no sense; end it with "glance stop".';

interface Message {
  id?: number | null;
  result?: unknown;
  error?: { code: number; message: string };
  method?: string;
  params?: AppEvent;
}

/** The app may well run, so it must be neither started again nor ended. */
export class Forbidden extends GlanceError {}

/** A client's connection to one run of the app. */
export class Link {
  readonly record: AppRecord;
  /** Resolves when the connection has ended, from either side. */
  readonly closed: Promise<void>;
  onEvent?: (event: AppEvent) => void;

  readonly #socket: net.Socket;
  readonly #waiting = new Map<number, PromiseWithResolvers<unknown>>();
  #lastId = 0;

  /** Undefined if no app listens. */
  static async open(dataDir: string): Promise<Link | undefined> {
    const record = readRecord(dataDir);
    if (!record) return undefined;
    // Once the system has cleared a temporary folder, another user could put a socket at that path.
    const owner = attempt(() => statSync(record.socket).uid);
    if (process.geteuid && owner !== process.geteuid()) return undefined;
    try {
      const socket = net.connect({ path: record.socket });
      await once(socket, 'connect');
      return new Link(socket, record);
    } catch (error) {
      // Something listens, but has let its queue of connections fill up.
      if (codeOf(error) === 'EAGAIN') throw new GlanceError(FROZEN);
      if (['EPERM', 'EACCES'].includes(codeOf(error) ?? '')) throw new Forbidden(FORBIDDEN);
      return undefined;
    }
  }

  private constructor(socket: net.Socket, record: AppRecord) {
    this.record = record;
    this.#socket = socket;
    const onLine = (line: Buffer) => this.#receive(line);
    const onTooLong = () => this.#end(new GlanceError(NONSENSE));
    socket.on('data', splitLines({ maxBytes: MAX_ANSWER_BYTES, onLine, onTooLong }));
    socket.on('error', () => socket.destroy());
    this.closed = new Promise<void>((resolve) => socket.on('close', () => resolve())).then(() =>
      this.#end(new GlanceError(STOPPED)),
    );
  }

  async request(method: string, params: unknown): Promise<unknown> {
    if (!this.#socket.writable) throw notRun();
    const id = ++this.#lastId;
    const line = encode({ id, token: this.record.token, method, params });
    if (Buffer.byteLength(line) > MAX_MESSAGE_BYTES) throw new GlanceError(TOO_LARGE);
    const answer = Promise.withResolvers<unknown>();
    this.#waiting.set(id, answer);
    this.#socket.write(line, (error) => error && answer.reject(notRun()));
    return answer.promise.finally(() => this.#waiting.delete(id));
  }

  close(): void {
    this.#socket.destroy();
  }

  #receive(line: Buffer): void {
    let message: Message;
    try {
      message = decode(line) ?? {};
    } catch {
      return this.#end(new GlanceError(NONSENSE));
    }
    const { id, result, error, method, params } = message;
    if (method === 'event' && params) return this.onEvent?.(params);
    const answer = this.#waiting.get(id ?? 0);
    if (answer && error) answer.reject(new RpcError(error.code, error.message));
    else if (answer && result !== undefined) answer.resolve(result);
    else this.#end(error?.code === CODES.sendAgain ? notRun() : new GlanceError(NONSENSE));
  }

  #end(error: Error): void {
    for (const answer of this.#waiting.values()) answer.reject(error);
    this.#socket.destroy();
  }
}
