import { digestOf, type PageResponse, requestKey } from '../../capture/web/traffic/request.ts';
import { attempt } from '../../system/attempt.ts';
import type { RecordingFolder } from './folder.ts';
import type { Login } from './login.ts';
import { isSecretUrl, storableBody } from './secrets.ts';

/** Next.js with a component library serves about 30 MB in development. */
const MAX_BYTES = 128 * 1024 ** 2;
const MAX_BYTES_IN_MEMORY = 32 * 1024 ** 2;
const MAX_ENTRIES = 6000;

/** A response as a recording lists it. `digest` names the body on disk, if there is one there. */
export type Entry = Omit<PageResponse, 'body'> & { digest: string; bytes: number };

/** The responses of one recording, by key. What may be a secret never reaches the disk. */
export class Responses {
  readonly entries: Map<string, Entry>;
  /** The bodies that are on disk without their secrets, or not at all. */
  readonly #inMemory = new Map<string, { body: Buffer; isStored: boolean }>();
  readonly #folder: RecordingFolder;
  readonly #login: Login;
  #bytes = 0;
  #bytesInMemory = 0;

  constructor(folder: RecordingFolder, login: Login, saved: Array<[string, Entry]>) {
    this.#folder = folder;
    this.#login = login;
    this.entries = new Map(saved);
    for (const [, { bytes }] of saved) this.#bytes += bytes;
  }

  get full(): boolean {
    return this.#bytes > MAX_BYTES || this.entries.size >= MAX_ENTRIES;
  }

  get(key: string): PageResponse | undefined {
    const entry = this.entries.get(key);
    const body = entry && (this.#inMemory.get(key)?.body ?? this.#folder.body(entry.digest));
    return body && { ...entry, body };
  }

  /** The first response to a request stands. One that finds no room is asked for again if needed. */
  add(key: string, response: PageResponse, { secret = false } = {}): void {
    if (this.entries.has(key) || this.full) return;
    const { body, url, kind, status, headers, at } = response;
    this.#login.learn(headers['set-cookie']);
    const stored = secret ? undefined : storableBody(response, this.#login);
    if (stored !== body) {
      if (this.#bytesInMemory + body.length > MAX_BYTES_IN_MEMORY) return;
      this.#bytesInMemory += body.length;
      this.#inMemory.set(key, { body, isStored: !!stored });
    }
    const digest = digestOf(stored ?? body);
    if (stored) attempt(() => this.#folder.putBody(digest, stored));
    this.#bytes += body.length;
    this.entries.set(key, { url, kind, status, headers, at, digest, bytes: body.length });
  }

  /** Takes over a response of an earlier recording, whose body is on disk already. */
  adopt(key: string, from: Responses): void {
    const entry = from.entries.get(key);
    if (!entry || this.entries.has(key) || from.#inMemory.has(key)) return;
    this.#bytes += entry.bytes;
    this.entries.set(key, entry);
  }

  delete(key: string): void {
    this.#bytes -= this.entries.get(key)?.bytes ?? 0;
    this.#bytesInMemory -= this.#inMemory.get(key)?.body.length ?? 0;
    this.entries.delete(key);
    this.#inMemory.delete(key);
  }

  /** Gives the responses, and the redirects among them, new addresses. */
  move(moved: (url: string) => string): void {
    for (const [key, entry] of [...this.entries]) {
      const response = this.get(key);
      const request = { url: moved(entry.url), kind: entry.kind };
      if (!response || request.url === entry.url) continue;
      this.delete(key);
      const { location } = response.headers;
      const headers = { ...response.headers, ...(location && { location: moved(location) }) };
      // The key of a write cannot be worked out again.
      if (key === requestKey(entry))
        this.add(requestKey(request), { ...response, ...request, headers });
    }
  }

  /** What may be written down. */
  toSave(): Array<[string, Entry]> {
    return [...this.entries].flatMap(([key, entry]): Array<[string, Entry]> => {
      const headers = Object.entries(entry.headers).filter(
        ([name, value]) =>
          KEPT_HEADERS.test(name) && !(name === 'location' && isSecretUrl(value, this.#login)),
      );
      const whole = !entry.headers.location || headers.some(([name]) => name === 'location');
      if (this.#inMemory.get(key)?.isStored === false || !whole) return [];
      return [[key, { ...entry, headers: Object.fromEntries(headers) }]];
    });
  }
}

/** Any other header may carry a token, and has no part in how a page is drawn. */
const KEPT_HEADERS =
  /^(?:content-(?:type|language|security-policy)|location|etag|last-modified|access-control-.*|cross-origin-.*|service-worker-allowed)$/;
