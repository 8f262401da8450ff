// Findings as data, the routes that were named for each project, and no secrets. Older histories
// have only sentences, and this is the one place that reads them.
import type Sqlite from 'better-sqlite3';
import type { Check, Finding } from '../../../shared/check.ts';
import type { Entry } from '../../../shared/history.ts';
import { VERDICT_LABELS } from '../../../shared/labels.ts';
import { type Verdict, VERDICTS } from '../../../shared/verdicts.ts';
import { scrubHistory } from './secrets.ts';

export function FORMAT_3(sqlite: Sqlite.Database): void {
  scrubHistory(sqlite);
  sqlite.function('with_findings', (body: string) => {
    try {
      return JSON.stringify(withFindings(JSON.parse(body) as Entry));
    } catch {
      // A damaged row is reported when it is read.
      return body;
    }
  });
  sqlite.function('finding_of_step', (kind: string, text: string) => {
    const finding = kind === 'check' ? findingOfStep(text) : findingOfNotice(text);
    return finding ? JSON.stringify(finding) : null;
  });
  sqlite.exec(`
    UPDATE entries SET body = with_findings(body)
      WHERE body LIKE '%NO_CHANGE%' OR body LIKE '%"notice"%' OR body LIKE '%"measurement"%';
    ALTER TABLE story ADD COLUMN finding TEXT;
    UPDATE story SET finding = finding_of_step(kind, text) WHERE kind IN ('check', 'finished');
    -- A failure left the inbox when it was read. Those of the last day that still stand come back.
    UPDATE entries SET unread = TRUE
      WHERE position IN (SELECT max(position) FROM entries WHERE topic IS NOT NULL GROUP BY topic)
        AND created_at > (SELECT max(created_at) FROM entries) - 86400000
        AND mended_by IS NULL AND NOT reviewed AND session <> 'manual' AND json_valid(body)
        AND iif(body ->> 'kind' = 'media', json_array_length(body, '$.measurement.warnings'),
                body ->> '$.check.failing' AND body ->> 'source' <> 'manual');
    -- Search did not look through replies and diffs.
    INSERT OR IGNORE INTO stale_terms SELECT 'turn-' || position FROM turns WHERE reply IS NOT NULL
      OR EXISTS (SELECT 1 FROM turn_files WHERE session = turns.session AND turn = turns.turn);
    CREATE TABLE routes (
      project TEXT NOT NULL,
      route TEXT NOT NULL,
      named_at REAL NOT NULL,
      PRIMARY KEY (project, route)
    ) STRICT;
  `);
}

function withFindings(entry: Entry): Entry {
  if (entry.kind === 'notice') return { ...entry, finding: findingOfNotice(entry.text) };
  if (entry.kind === 'media') {
    const { measurement } = entry;
    return { ...entry, measurement: { ...measurement, facts: factsInNote(measurement.note) } };
  }
  const views = entry.check.views?.map(withFinding);
  return { ...entry, check: { ...withFinding(entry.check), views } };
}

function withFinding<Said extends Pick<Check, 'verdict' | 'reason'>>(said: Said): Said {
  const parts = splitAdvice(said.reason);
  return parts.advice ? { ...said, finding: { code: said.verdict, ...parts } } : said;
}

/** What a NO_CHANGE told the agent to try next. A notice may cut it off with `…` and go on. */
const ADVICE = [
  / (?:If .{1,200}? is not in this view, check again|Open the screen that shows) .*?(?:not overridden\.|…|$)/,
  // To the end of the sentence, which no full stop inside a quoted step is.
  / Check again with (?:"(?:\\.|(?!… [A-Z])[^"\\])*"?|[^.…"])*[.…]?/,
  / If that is the edit, tell the user[^.…]*[.…]?/,
];

export function splitAdvice(text: string): Omit<Finding, 'code'> {
  if (!text.includes('Nothing on the screen changed.')) return { text };
  const advice = ADVICE.map((pattern) => pattern.exec(text)?.[0]).find(Boolean);
  return advice ? { text: text.replace(advice, ''), advice: advice.trim() } : { text };
}

export const findingOfNotice = (notice: string): Finding => ({
  code: codeOfNotice(notice),
  text: splitAdvice(notice).text.replace(
    /( failed| by itself)(?: with|:) ([A-Z_]+)\./g,
    (all, lead: string, code: string) => {
      const label = VERDICT_LABELS[code as Verdict];
      return label ? `${lead}: ${label.toLowerCase()}.` : all;
    },
  ),
});

function codeOfNotice(notice: string): string {
  if (notice.startsWith('The last check')) return 'failing';
  if (notice.startsWith('Not looked at since')) return 'partial';
  // Edits that came after Glance's own look are told in a sentence of their own, before it.
  const [, ...edits] = notice.split(' after editing ');
  if (edits.length !== 1 || !notice.includes('Glance looked by itself')) return 'unchecked';
  return notice.includes('Not looked at since') ? 'partial' : 'looked';
}

/** A note without its file's name, its sheet's path on this machine and its warnings. */
export const factsInNote = (note: string): string =>
  note.replace(/^\[eyes\] .*?: /, '').replace(/ (?:[\w ]+ to look at:|WARNING:) .*/s, '');

function findingOfStep(step: string): Finding | undefined {
  const code = VERDICTS.find((verdict) => step.startsWith(`${verdict}: `));
  return code && { code, ...splitAdvice(step.slice(code.length + 2)) };
}
