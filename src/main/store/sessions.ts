import { hideSecretsInRoutes } from '../system/secrets.ts';
import type { Database } from './database.ts';
import type { Images } from './images.ts';

/** Each agent session's state, and which ids stand for which session. */
export class Sessions {
  readonly #db: Database;
  readonly #images: Images;

  constructor(db: Database, images: Images) {
    this.#db = db;
    this.#images = images;
  }

  load(id: string): unknown {
    const row = this.#db.get<{ state: string }>('SELECT state FROM sessions WHERE id = ?', id);
    return row && this.#db.parse(row.state);
  }

  beganAt(id: string): number | undefined {
    return this.#db.get<{ at: number }>('SELECT began_at AS at FROM sessions WHERE id = ?', id)?.at;
  }

  /** `heldImages` are the session's live baselines, which retention spares. */
  save(id: string, state: unknown, heldImages: string[]): void {
    const holder = { column: 'session', key: id } as const;
    this.#db.transaction(() => {
      this.#db.run(
        `INSERT INTO sessions VALUES (?, ?, ?, ?)
         ON CONFLICT DO UPDATE SET state = excluded.state, saved_at = excluded.saved_at`,
        ...[id, JSON.stringify(hideSecretsInRoutes(state ?? null)), Date.now(), Date.now()],
      );
      const names = heldImages.flatMap((file) => this.#images.nameOf(file) ?? []);
      for (const { name, uses } of this.#images.usedBy(holder)) {
        // A check that began with this baseline may have yet to add its entry.
        if (uses === 1 && !names.includes(name)) this.#images.lease(name);
      }
      this.#images.setUses(
        holder,
        names.flatMap((name) => this.#images.find(name) ?? []),
      );
    });
  }

  /** Makes `alias`, such as a subagent's or a task's id, stand for `session`. */
  link(alias: string, session: string): void {
    if (!alias || !session || this.#parent(alias) === session) return;
    if (this.#lineage(session).includes(alias)) return;
    this.#db.run('INSERT OR REPLACE INTO links VALUES (?, ?, ?)', alias, session, Date.now());
  }

  /** The root session that `id` stands for. An unknown id is its own. */
  resolve(id: string): string {
    return this.#lineage(id).at(-1) ?? id;
  }

  #lineage(id: string): string[] {
    const lineage = new Set([id]);
    // A set visits what is added while it is being iterated, and nothing twice.
    for (const member of lineage) lineage.add(this.#parent(member) ?? member);
    return [...lineage];
  }

  #parent(alias: string): string | undefined {
    const sql = 'SELECT session FROM links WHERE alias = ?';
    return this.#db.get<{ session: string }>(sql, alias)?.session;
  }
}
