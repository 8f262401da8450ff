// Listens to a React Native app through Metro's debugger proxy. It sets no breakpoint and runs no code.
import { z } from 'zod';
import type { AppError } from '../../../shared/signals.ts';
import { JsonSocket } from '../phone/json-socket.ts';

const MOST_ERRORS = 20;
const LONGEST_ERROR = 2000;

const Value = z.object({ value: z.unknown().optional(), description: z.string().optional() });
const Message = z.object({
  method: z.string(),
  params: z
    .object({
      type: z.string().optional(),
      timestamp: z.number().optional(),
      args: z.array(Value).default([]),
      exceptionDetails: z.object({ text: z.string(), exception: Value.optional() }).optional(),
    })
    .optional(),
});

export class AppDebugger {
  errors: AppError[] = [];
  /** When the app last said that it has applied an update. */
  appliedAt = 0;
  #socket?: JsonSocket;
  #since = 0;

  get isAttached(): boolean {
    return this.#socket?.isOpen ?? false;
  }

  async attach(url: string, signal: AbortSignal): Promise<void> {
    this.#since = Date.now();
    this.#socket = await JsonSocket.open(url, signal, (message) => this.#hear(message));
    this.#socket.send({ id: 1, method: 'Runtime.enable' });
    this.#socket.send({ id: 2, method: 'ReactNativeApplication.enable' });
  }

  close(): void {
    this.#socket?.close();
  }

  #hear(message: unknown): void {
    const { method, params } = Message.safeParse(message).data ?? {};
    if (method === 'ReactNativeApplication.unstable_fastRefreshComplete')
      this.appliedAt = Date.now();
    if (method === 'Runtime.executionContextsCleared') this.errors = [];
    // A new debugger is first told all that the app has ever logged.
    if (!params || (params.timestamp ?? Infinity) < this.#since) return;
    const { type, args, exceptionDetails: thrown } = params;
    if (method === 'Runtime.exceptionThrown' && thrown)
      this.#note('thrown', thrown.exception?.description ?? thrown.text);
    // React Native logs what nothing caught just as an app logs what it did catch.
    if (method === 'Runtime.consoleAPICalled' && type === 'error')
      this.#note(
        'logged',
        args.map(({ value, description }) => description ?? String(value)).join(' '),
      );
  }

  #note(kind: AppError['kind'], whole: string): void {
    // The frames name places in the bundle.
    const text = whole.slice(0, LONGEST_ERROR).replace(/\n\s+at [^]*/, '');
    const isNew = this.errors.every((error) => error.text !== text);
    if (isNew && this.errors.length < MOST_ERRORS) this.errors.push({ kind, text });
  }
}
