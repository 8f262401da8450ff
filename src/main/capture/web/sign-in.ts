import type { Page } from 'playwright-core';
import type { Step } from '../../../shared/steps.ts';
import { within } from '../../system/wait.ts';
import { hasGained, type StorageState } from './saved-login.ts';
import { PAGE_LIMIT_MS } from './tab.ts';

export interface SignIn {
  state: StorageState;
  /** The steps up to the last password, as they were given. */
  steps: string[];
}

/** Tells whether a page's steps signed in: a password was typed, and it then had a new session. */
export class SignInWatch {
  readonly #page: Page;
  #before?: Promise<StorageState | undefined>;

  constructor(page: Page) {
    this.#page = page;
  }

  /** What the form's own page sets, such as a token against forgery, is no new session. */
  async beforeStep({ verb }: Step): Promise<void> {
    if (verb === 'fill') await (this.#before ??= this.#read());
  }

  /** The new session, if there is one. A refused password may set a cookie too, but its field stays. */
  async newSession(): Promise<StorageState | undefined> {
    const asking = this.#page.locator('input[type=password]:visible').count();
    const fields = await within({ ms: PAGE_LIMIT_MS }, asking).catch(() => undefined);
    const [before, after] = fields === 0 ? [await this.#before, await this.#read()] : [];
    return before && after && hasGained(before, after) ? after : undefined;
  }

  #read(): Promise<StorageState | undefined> {
    const reading = this.#page.context().storageState({ indexedDB: true });
    return within({ ms: PAGE_LIMIT_MS }, reading).catch(() => undefined);
  }
}
