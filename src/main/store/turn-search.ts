// Finds turns by their prompts and replies, the files and lines edited, and the comments on them.
import type { HistoryQuery } from '../../shared/history.ts';
import type { Database } from './database.ts';
import { positionOf } from './positions.ts';
import { expressionOf, matcherOf, wordTerms } from './search-terms.ts';

const OF_THIS_TURN = 'session = turns.session AND turn = turns.turn';
const TEXT = `concat_ws(' ', prompt, reply,
  (SELECT group_concat(substr(atom, 2), ' ')
    FROM turn_files, json_tree(iif(json_valid(diff), diff, '{}'), '$.hunks')
    WHERE ${OF_THIS_TURN} AND type = 'text' AND substr(atom, 1, 1) IN ('+', '-')),
  (SELECT group_concat(path, ' ') FROM turn_files WHERE ${OF_THIS_TURN}),
  (SELECT group_concat(comment, ' ') FROM feedback WHERE ${OF_THIS_TURN} AND +entry_id IS NULL))`;

export function indexTurn(db: Database, position: number): void {
  const sql = `SELECT ${TEXT} AS text FROM turns WHERE position = ?`;
  const terms = wordTerms(db.get<{ text: string }>(sql, position)?.text ?? '').join(' ');
  db.run('DELETE FROM turn_terms WHERE rowid = CAST(? AS INTEGER)', position);
  db.run('INSERT INTO turn_terms (rowid, terms) VALUES (CAST(? AS INTEGER), ?)', position, terms);
}

/**
 * The positions of the turns that a page lists in their own right, newest first and down to
 * `floor`: those that a search finds, or with no search, those that have no entry to bring them.
 */
export function findTurns(db: Database, query: HistoryQuery, floor: string | null): number[] {
  const { verdicts = [], kinds = [], subject, project = null, session = null, search } = query;
  if (verdicts.length > 0 || kinds.length > 0 || subject !== undefined) return [];
  const expression = expressionOf({ search });
  const matches = matcherOf(search);
  const within = (key: string) => `${key} < CAST(? AS INTEGER) AND ${key} >= CAST(? AS INTEGER)
    AND (? IS NULL OR project = ?) AND (? IS NULL OR session = ?) ORDER BY ${key} DESC`;
  const values = [positionOf(query.cursor), floor ?? 0, project, project, session, session];
  const found: number[] = [];
  db.each<{ position: number; text: string }>(
    expression
      ? `SELECT position, ${TEXT} AS text FROM turn_terms CROSS JOIN turns
         ON position = turn_terms.rowid WHERE turn_terms MATCH ? AND ${within('turn_terms.rowid')}`
      : `SELECT position, '' AS text FROM turns
         WHERE NOT EXISTS (SELECT 1 FROM entries WHERE ${OF_THIS_TURN}) AND ${within('position')}`,
    expression ? [expression, ...values] : values,
    ({ position, text }) => {
      if (matches(() => text)) found.push(position);
      return found.length < (query.limit ?? Infinity);
    },
  );
  return found;
}
