import type { Finding } from '../../shared/check.ts';
import type { Entry, StoryEvent } from '../../shared/history.ts';
import type { Events } from '../events.ts';
import { hideSecretsInRoute } from '../system/secrets.ts';
import type { Database } from './database.ts';

/** Bounds the one endless story of checks by hand, which have no turns. A real turn holds fewer. */
const MAX_ROWS = 100;

const TURN = 'session = ? AND turn IS ?';

type Row = Omit<StoryEvent, 'finding'> & { finding: string | null };

/** What happened in each turn: edit, check, sent back, fix, pass. */
export class Story {
  readonly #db: Database;
  readonly #events: Events;

  constructor(db: Database, events: Events) {
    this.#db = db;
    this.#events = events;
  }

  add(session: string, turn: string | null, step: StoryEvent): void {
    const { at, kind, text, entry_id, finding } = step;
    const told = finding && JSON.stringify({ ...finding, text: hideSecretsInRoute(finding.text) });
    const sql = 'INSERT INTO story VALUES (?, ?, ?, ?, ?, ?, ?)';
    this.#db.run(sql, session, turn, at, kind, hideSecretsInRoute(text), entry_id, told ?? null);
    const entries = this.#db.all<{ id: string }>(
      `SELECT id FROM entries WHERE ${TURN} ORDER BY position DESC LIMIT ${MAX_ROWS}`,
      session,
      turn,
    );
    this.#db.afterCommit(() => {
      for (const { id } of entries) this.#events.emit({ type: 'entry.changed', id });
    });
  }

  /** Takes back a step, such as an approval that was undone. */
  retract(
    { session, turn }: Pick<Entry, 'session' | 'turn'>,
    step: Pick<StoryEvent, 'kind' | 'entry_id'>,
  ): void {
    const sql = `DELETE FROM story WHERE ${TURN} AND kind = ? AND entry_id IS ?`;
    this.#db.run(sql, session, turn, step.kind, step.entry_id);
  }

  /** What happened last in a turn. */
  latest({ session, turn }: Pick<Entry, 'session' | 'turn'>): StoryEvent | undefined {
    return this.of({ session, turn, created_at: Number.MAX_SAFE_INTEGER }).at(-1);
  }

  /** The story of an entry's turn, oldest first. */
  of({ session, turn, created_at }: Pick<Entry, 'session' | 'turn' | 'created_at'>): StoryEvent[] {
    const read = (range: string) =>
      this.#db.all<Row>(
        `SELECT at, kind, text, entry_id, finding FROM story WHERE ${TURN} AND ${range} LIMIT ${MAX_ROWS}`,
        ...[session, turn, created_at],
      );
    const earlier = read('at < ? ORDER BY at DESC, rowid DESC').reverse();
    return [...earlier, ...read('at >= ? ORDER BY at, rowid')].map(({ finding, ...step }) =>
      finding ? { ...step, finding: this.#db.parse<Finding>(finding) } : step,
    );
  }
}
