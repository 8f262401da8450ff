import type { z } from 'zod';
import { contract, type Handlers, type Method } from '../../shared/contract/index.ts';
import { GlanceError, messageOf } from '../../shared/errors.ts';
import { plain, quote } from '../../shared/text.ts';
import type { Log } from '../system/log.ts';
import { hideSecretsInRoute } from '../system/secrets.ts';
import { CODES, notRun, RpcError } from './wire.ts';

/** Runs requests against the contract, and knows which are running. */
export class Dispatcher {
  readonly running = new Set<Promise<unknown>>();
  /** When a request last ended, on the clock of `performance.now`. */
  lastActive = performance.now();
  accepting = true;

  readonly #handlers: Handlers;
  readonly #log: Log;

  constructor(handlers: Handlers, log: Log) {
    this.#handlers = handlers;
    this.#log = log;
  }

  /** Fails only with an `RpcError`. */
  async dispatch(method: string, params: unknown, signal?: AbortSignal): Promise<unknown> {
    if (!this.accepting) throw notRun();
    const work = this.#run(method, params, signal);
    this.running.add(work);
    try {
      return await work;
    } catch (error) {
      if (!signal?.aborted) this.#log(`${method} failed`, error);
      if (error instanceof RpcError) throw error;
      const message = hideSecretsInRoute(messageOf(error));
      if (error instanceof GlanceError) throw new RpcError(CODES.refused, message);
      const cause = plain(message, 500);
      throw new RpcError(CODES.internal, `Glance met an unexpected fault in ${method}: ${cause}`);
    } finally {
      this.running.delete(work);
      this.lastActive = performance.now();
    }
  }

  async #run(name: string, params: unknown, signal?: AbortSignal): Promise<unknown> {
    if (!Object.hasOwn(contract, name)) {
      throw new RpcError(CODES.unknownMethod, `Glance has no method ${quote(name)}.`);
    }
    const method = name as Method;
    const request = contract[method].request.safeParse(params ?? {});
    if (!request.success) {
      const problem = describe(request.error);
      throw new RpcError(CODES.invalidParams, `The request for ${method} is wrong: ${problem}.`);
    }
    const response = await this.#handlers[method](request.data as never, signal);
    // The work is done by now, so the caller is better off with the answer than with an error.
    const { error } = contract[method].response.safeParse(response);
    if (error) this.#log(`The answer to ${method} breaks the contract: ${describe(error)}`);
    return response;
  }
}

function describe({ issues }: z.ZodError): string {
  const problems = issues
    .slice(0, 3)
    .map(({ path, message }) => `${path.join('.') || 'params'} (${message})`);
  return plain(problems.join(', '), 500);
}
