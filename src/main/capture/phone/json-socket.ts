import { once } from 'node:events';
import { GlanceError } from '../../../shared/errors.ts';
import { attempt } from '../../system/attempt.ts';
import { within } from '../../system/wait.ts';
import { isLoopback } from '../loopback.ts';

/** The other end answered a call with an error. */
export class CallRefused extends GlanceError {}

interface Answer {
  id?: number;
  result?: unknown;
  error?: { message?: string };
}

/** A WebSocket of JSON messages to a tool on this machine, with calls as JSON-RPC has them. */
export class JsonSocket {
  readonly #socket: WebSocket;
  readonly #calls = new Map<number, PromiseWithResolvers<unknown>>();
  #lastId = 0;

  static async open(address: string, signal: AbortSignal, onMessage?: (message: unknown) => void) {
    const url = new URL(address);
    if (!isLoopback(url.hostname)) throw new GlanceError(`${url.host} is not on this machine.`);
    const opening = new JsonSocket(url, onMessage);
    const socket = opening.#socket;
    await Promise.race([once(socket, 'open', { signal }), once(socket, 'close')]).catch(() => {});
    if (opening.isOpen) return opening;
    opening.close();
    throw new GlanceError(`${url.host} refused a WebSocket.`);
  }

  private constructor(url: URL, onMessage?: (message: unknown) => void) {
    // Node's WebSocket takes headers, and Metro's debugger wants an origin.
    const options = { headers: { origin: `http://${url.host}` } };
    this.#socket = new WebSocket(url, options as unknown as string[]);
    this.#socket.addEventListener('message', ({ data }) => {
      const message = attempt(() => JSON.parse(String(data)) as Answer | null);
      const call = this.#calls.get(message?.id ?? 0);
      if (!call) return onMessage?.(message);
      if (message!.error) call.reject(new CallRefused(String(message!.error.message)));
      else call.resolve(message!.result);
    });
    this.#socket.addEventListener('close', () => {
      for (const { reject } of this.#calls.values()) reject(new GlanceError('The socket closed.'));
    });
  }

  get isOpen(): boolean {
    return this.#socket.readyState === WebSocket.OPEN;
  }

  send(message: object): void {
    if (this.isOpen) this.#socket.send(JSON.stringify(message));
  }

  call(method: string, params: object, signal: AbortSignal): Promise<unknown> {
    const [id, call] = [++this.#lastId, Promise.withResolvers<unknown>()];
    if (!this.isOpen) return Promise.reject(new GlanceError('The socket closed.'));
    this.#calls.set(id, call);
    this.send({ jsonrpc: '2.0', id, method, params });
    return within({ signal }, call.promise).finally(() => this.#calls.delete(id));
  }

  close(): void {
    this.#socket.close();
  }
}
