// Errors that a dev server tells only to the pages that are open, so that a fresh load looks sound.
import { stripVTControlCharacters } from 'node:util';
import { z } from 'zod';
import type { PageSignals } from '../../../shared/signals.ts';
import { attempt } from '../../system/attempt.ts';
import { until } from '../../system/wait.ts';

/** Astro tells of an error 200 ms after the page's last byte. */
const TELLING_LIMIT_MS = 1000;

/** As Vite sends it, and so the tools that are built on Vite. */
const ErrorMessage = z.object({
  type: z.literal('error'),
  err: z.object({
    message: z.string().transform(stripVTControlCharacters),
    stack: z.string().optional(),
    id: z.string().optional(),
    plugin: z.string().optional(),
  }),
});

export class ServerErrors {
  #last?: z.infer<typeof ErrorMessage>['err'] & { at: number };

  /** Takes in a message that told of a build. Any that is no error ends the last one. */
  hear(message: string): void {
    const err = ErrorMessage.safeParse(attempt((): unknown => JSON.parse(message))).data?.err;
    this.#last = err && { ...err, at: Date.now() };
  }

  /** What the server has to say against a page whose load began at `since`, as exceptions. */
  async against({ status = 0, overlay }: PageSignals, url: URL, since: number): Promise<string[]> {
    if (overlay) return [];
    const isTold = () => this.#last !== undefined && this.#last.at >= since;
    if (status >= 500 && (await until(isTold, TELLING_LIMIT_MS))) {
      return [`The server failed to build ${url.pathname}: ${this.#last!.message}`];
    }
    // Angular goes on serving its last good build. Vite's own errors name a module instead, which
    // fails again when a page asks for it.
    const { message, stack, id, plugin } = this.#last ?? {};
    return stack === '' && !id && !plugin ? [`The server failed to build the app: ${message}`] : [];
  }
}
