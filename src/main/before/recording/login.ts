import { unescape } from 'node:querystring';
import { isLoopback } from '../../capture/loopback.ts';
import {
  hasExpired,
  isForHost,
  recordsOf,
  type SavedLogin,
  type StorageState,
} from '../../capture/web/saved-login.ts';
import { attempt } from '../../system/attempt.ts';

export interface Credentials {
  username: string;
  password: string;
}

/** A shorter value, such as `dark` or `en-US`, is a preference and turns up in any page. */
const MIN_SECRET_LENGTH = 8;

/** The saved login and the URL's credentials, for requests that are made without a browser. */
export class Login {
  /** Differs once the login is saved again. */
  readonly version: string;
  readonly #origin: string;
  readonly #basic?: string;
  readonly #cookies: StorageState['cookies'];
  readonly #secrets = new Set<string>();

  constructor({ version, state }: SavedLogin, origin: string, credentials?: Credentials) {
    this.version = version;
    this.#origin = origin;
    this.#cookies = state?.cookies ?? [];
    const origins = state?.origins ?? [];
    const stored = origins.flatMap(({ localStorage }) => localStorage);
    for (const item of [...this.#cookies, ...stored]) attempt(() => this.#addSecret(item.value));
    for (const text of stringsIn(origins.flatMap(recordsOf))) this.#addSecret(text);
    if (!credentials) return;
    this.#basic = Buffer.from(`${credentials.username}:${credentials.password}`).toString('base64');
    this.#addSecret(credentials.password);
    this.#addSecret(this.#basic);
  }

  /** The headers with which a fresh browser would show who it is. */
  headersFor(href: string): Record<string, string> {
    const { hostname, pathname, protocol, origin } = new URL(href);
    const cookie = this.#cookies
      .filter(
        ({ domain, path = '/', expires, secure }) =>
          isForHost({ domain }, hostname) &&
          `${pathname}/`.startsWith(path.replace(/\/?$/, '/')) &&
          !hasExpired({ expires }) &&
          (!secure || protocol === 'https:' || isLoopback(hostname)),
      )
      .map(({ name, value }) => `${name}=${value}`)
      .join('; ');
    return {
      ...(cookie && { cookie }),
      ...(this.#basic && origin === this.#origin && { authorization: `Basic ${this.#basic}` }),
    };
  }

  /** What a server sets as a cookie is a secret too. */
  learn(setCookie: string | undefined): void {
    for (const pair of cookiesSetBy(setCookie)) this.#addSecret(pair.slice(pair.indexOf('=') + 1));
  }

  /** Whether `content` repeats a cookie, a stored token or a password, and so must not be stored. */
  isEchoedIn(content: string | Buffer): boolean {
    return [...this.#secrets].some((secret) => content.includes(secret));
  }

  #addSecret(value: string): void {
    if (value.length >= MIN_SECRET_LENGTH) this.#secrets.add(value).add(unescape(value));
  }
}

const stringsIn = (value: unknown): string[] =>
  typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(stringsIn);

/** The `name=value` pairs of a Set-Cookie header that has one cookie a line. */
export const cookiesSetBy = (setCookie = ''): string[] =>
  setCookie.split('\n').flatMap((line) => line.split(';')[0]!.trim() || []);
