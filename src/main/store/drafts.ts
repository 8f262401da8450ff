import type { Draft } from '../../shared/history.ts';
import type { Database } from './database.ts';

/** Comments that the user has begun and not sent, by the id of their entry or turn. */
export class Drafts {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  list(): Record<string, Draft> {
    const rows = this.#db.all<{ id: string; draft: string }>('SELECT * FROM drafts');
    return Object.fromEntries(
      rows.flatMap(({ id, draft: json }) => {
        const draft = this.#db.parse<Draft>(json);
        return draft ? [[id, draft]] : [];
      }),
    );
  }

  set(id: string, draft: Draft): void {
    if (draft.comment === '' && draft.marks.length === 0) {
      this.#db.run('DELETE FROM drafts WHERE id = ?', id);
    } else {
      const sql = 'INSERT OR REPLACE INTO drafts VALUES (?, ?, ?)';
      this.#db.run(sql, id, JSON.stringify(draft), Date.now());
    }
  }
}
