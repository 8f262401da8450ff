import type { Page } from 'playwright-core';
import type { PageRequest, PageResponse } from './request.ts';

/**
 * What becomes of a request that has no response to be given:
 * - `send`: it goes to its server.
 * - `drop`: the page is told that it arrived.
 * - `fail`: the page is told that the server is down.
 * - `ignore`: the page hears nothing, and is not waited for.
 */
export type Reply = PageResponse | 'send' | 'drop' | 'fail' | 'ignore';

/** What is about to be done to a page: a step, or a move to another route or another width or theme. */
export type Cause = 'step' | 'route' | 'window';

/** Decides what one load of a page may send, and answers the rest. */
export interface Traffic {
  /** It is asked about code and pictures too, and the live server knows nothing of its page. */
  readonly isSealed: boolean;
  /** Its page cannot reach the network at all, so `send` is of no use. */
  readonly isOffline?: boolean;
  /** Called before the page is loaded. */
  attach(page: Page): Promise<void>;
  reply(request: PageRequest): Reply | Promise<Reply>;
  begin(cause: Cause): void;
  /** The page is at rest, and its picture is about to be taken. */
  beforePicture?(page: Page): Promise<void>;
  /** A view's picture has been taken, or never will be. */
  endView(): Promise<void>;
}
