import { attempt } from '../../../system/attempt.ts';
import { type Answer, digestOf, type Entry } from './answer.ts';
import type { Login } from './login.ts';
import type { RecordingFolder } from './folder.ts';

/** Next.js with a component library serves about 30 MB in development. */
const MAX_BYTES = 128 * 1024 ** 2;
const MAX_BYTES_IN_MEMORY = 16 * 1024 ** 2;
const MAX_ENTRIES = 6000;

/** The answers of one recording, by key. Those that may hold a secret never reach the disk. */
export class Answers {
  readonly entries: Map<string, Entry>;
  readonly #inMemory = new Map<string, Buffer>();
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

  get(key: string): Answer | undefined {
    const entry = this.entries.get(key);
    const body = entry && (this.#inMemory.get(key) ?? this.#folder.body(entry.digest));
    return body && { ...entry, body };
  }

  /** The first answer to a question stands. One that finds no room is asked for again if needed. */
  add(key: string, { body, ...answer }: Answer, { secret = false } = {}): void {
    if (this.entries.has(key) || this.full) return;
    this.#login.learn(answer.headers['set-cookie']);
    const entry = { ...answer, digest: digestOf(body), bytes: body.length };
    if (secret || this.#login.isEchoedIn(answer.url) || this.#login.isEchoedIn(body)) {
      if (this.#bytesInMemory + body.length > MAX_BYTES_IN_MEMORY) return;
      this.#bytesInMemory += body.length;
      this.#inMemory.set(key, body);
    } else attempt(() => this.#folder.putBody(entry.digest, body));
    this.#bytes += body.length;
    this.entries.set(key, entry);
  }

  delete(key: string): void {
    this.entries.delete(key);
    this.#inMemory.delete(key);
  }

  /** What may be written down. */
  toSave(): Array<[string, Entry]> {
    return [...this.entries].flatMap(([key, entry]): Array<[string, Entry]> => {
      const headers = Object.entries(entry.headers).filter(
        ([name, value]) => name !== 'set-cookie' && !this.#login.isEchoedIn(value),
      );
      const whole = !entry.headers.location || headers.some(([name]) => name === 'location');
      if (this.#inMemory.has(key) || !whole) return [];
      return [[key, { ...entry, headers: Object.fromEntries(headers) }]];
    });
  }
}
