import { hash, timingSafeEqual } from 'node:crypto';
import type { Socket } from 'node:net';
import { MAX_MESSAGE_BYTES } from '../../shared/contract/protocol.ts';
import { messageOf } from '../../shared/errors.ts';
import type { Events } from '../events.ts';
import { type Dispatch, isHttp, serveHttp } from './http.ts';
import { splitLines } from './lines.ts';
import { endsWithin } from '../system/wait.ts';
import { CODES, decode, encode, notRun, RpcError, TOO_LARGE } from './wire.ts';

/** A client this far behind has stopped reading, and must not cost the app its memory. */
const MAX_BACKLOG_BYTES = 4 * MAX_MESSAGE_BYTES;
const FLUSH_MS = 1000;

type Id = string | number | null;

export interface Service {
  dispatch: Dispatch;
  events: Events;
  /** Set where the system does not keep other users out. */
  token?: string;
}

/** The app's end of one client's connection. */
export class Connection {
  readonly #socket: Socket;
  readonly #service: Service;
  readonly #unanswered = new Set<{ id: Id | undefined }>();
  readonly #closed = new AbortController();
  #unsubscribe?: () => void;

  constructor(socket: Socket, service: Service) {
    this.#socket = socket;
    this.#service = service;
    const read = splitLines({
      maxBytes: MAX_MESSAGE_BYTES,
      onLine: (line) => void this.#handle(line),
      onTooLong: () => this.#fail(null, new RpcError(CODES.invalidRequest, TOO_LARGE)),
    });
    socket.once('data', (first: Buffer) => {
      // HTTP carries no token, so it is served only where none is needed.
      if (isHttp(first) && service.token === undefined) {
        serveHttp(socket, first, (method, params) =>
          service.dispatch(method, params, this.#closed.signal),
        );
      } else {
        socket.on('data', read);
        read(first);
      }
    });
    socket.on('end', () => {
      read(Buffer.from('\n'));
      this.#endIfDone();
      // Only a write tells a client that has gone from one that has just stopped writing.
      if (socket.writable) socket.write('');
    });
    socket.on('error', () => socket.destroy());
    socket.on('close', () => {
      this.#closed.abort();
      this.#unsubscribe?.();
    });
  }

  /**
   * Before closing, tells the client that no unanswered request was run, so that it may send them
   * again.
   */
  async close(): Promise<void> {
    const cutShort = new RpcError(CODES.refused, 'Glance was stopped before it had finished.');
    for (const { id } of this.#unanswered) this.#fail(id, cutShort);
    this.#fail(null, notRun());
    await endsWithin(new Promise<void>((flushed) => this.#socket.end(flushed)), FLUSH_MS);
    this.#socket.destroy();
  }

  async #handle(line: Buffer): Promise<void> {
    const request: { id: Id | undefined } = { id: null };
    this.#unanswered.add(request);
    try {
      const message = decode(line);
      if (!message) return;
      const { jsonrpc, id, method, params, token } = message;
      if (id !== undefined && !isId(id)) throw invalid('id must be a string or a number');
      request.id = id ?? null;
      if (jsonrpc !== '2.0') throw invalid('jsonrpc must be "2.0"');
      if (typeof method !== 'string') throw invalid('method must be a string');
      if (!this.#admits(token)) throw invalid('token must be the one in app.json');
      // A well-formed request with no id is a notification, which gets no answer.
      request.id = id;
      const signal = id === undefined ? undefined : this.#closed.signal;
      const result =
        method === 'subscribe'
          ? this.#subscribe()
          : await this.#service.dispatch(method, params, signal);
      if (id !== undefined) this.#send({ id, result });
    } catch (error) {
      this.#fail(request.id, error);
    } finally {
      this.#unanswered.delete(request);
      this.#endIfDone();
    }
  }

  #admits(token: unknown): boolean {
    const expected = this.#service.token;
    if (expected === undefined) return true;
    const digest = (text: string) => hash('sha256', text, 'buffer');
    return typeof token === 'string' && timingSafeEqual(digest(token), digest(expected));
  }

  #subscribe(): object {
    this.#unsubscribe ??= this.#service.events.subscribe((params) =>
      this.#send({ method: 'event', params }),
    );
    return {};
  }

  #fail(id: Id | undefined, error: unknown): void {
    const code = error instanceof RpcError ? error.code : CODES.internal;
    if (id !== undefined) this.#send({ id, error: { code, message: messageOf(error) } });
  }

  #send(message: object): void {
    if (this.#socket.writableLength > MAX_BACKLOG_BYTES) this.#socket.destroy();
    if (this.#socket.writable) this.#socket.write(encode(message));
  }

  #endIfDone(): void {
    if (this.#socket.readableEnded && this.#unanswered.size === 0) this.#socket.end();
  }
}

const isId = (id: unknown): id is Id =>
  id === null || typeof id === 'string' || typeof id === 'number';

const invalid = (why: string) => new RpcError(CODES.invalidRequest, `The request's ${why}.`);
