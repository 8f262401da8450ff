// Formats 1 and 2 kept secrets that Glance now takes out before it stores anything.
import { readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type Sqlite from 'better-sqlite3';
import type { Saved } from '../../before/recording/saved.ts';
import { withoutTokens } from '../../before/recording/secrets.ts';
import { withoutShownSecrets } from '../../capture/web/shown-secrets.ts';
import { attempt } from '../../system/attempt.ts';
import { namesIn } from '../../system/files.ts';
import {
  hideSecretsInRoute,
  holdsSecret,
  mapStrings,
  withoutSecrets,
} from '../../system/secrets.ts';
import type { Database } from '../database.ts';
import { writeWhole } from '../disk.ts';
import { type Images, partFileOf } from '../images.ts';

/** A file must keep its name, even one that looks like a key. */
function scrub(text: string): string {
  const hidden = hideSecretsInRoute(text);
  return path.isAbsolute(text) && !text.includes('\n') ? hidden : withoutSecrets(hidden);
}

/** A damaged value is left to be reported when it is read. */
const scrubJson = (json: string): string =>
  attempt(() => JSON.stringify(mapStrings(JSON.parse(json), scrub))) ?? json;

/** Scrubs the rows and the recordings, and lists the pages' trees for `scrubTrees`. */
export function scrubHistory(sqlite: Sqlite.Database): void {
  sqlite.function('scrub', (text: string | null) => text && scrub(text));
  sqlite.function('scrub_json', scrubJson);
  sqlite.exec(`
    CREATE TEMP TABLE scrubbed AS SELECT id, body AS was, scrub_json(body) AS body FROM entries
      WHERE iif(json_valid(body), body ->> 'kind' <> 'media', FALSE);
    DELETE FROM scrubbed WHERE body = was;
    UPDATE entries SET body = scrubbed.body, topic = scrub(topic)
      FROM scrubbed WHERE entries.id = scrubbed.id;
    INSERT OR IGNORE INTO stale_terms SELECT id FROM scrubbed;
    DROP TABLE scrubbed;
    UPDATE story SET text = scrub(text);
    UPDATE sessions SET state = scrub_json(state);
    UPDATE ignores SET place = scrub_json(place);
    INSERT OR IGNORE INTO stale_terms SELECT 'turn-' || position FROM turns
      WHERE prompt <> scrub(prompt);
    UPDATE turns SET prompt = scrub(prompt), reply = scrub(reply), outcome = scrub(outcome);
    UPDATE turn_files SET diff = scrub_json(diff);
    CREATE TABLE unscrubbed (name TEXT PRIMARY KEY) STRICT;
    INSERT INTO unscrubbed SELECT name FROM images WHERE name LIKE '%.json';
  `);
  const folder = path.join(path.dirname(sqlite.name), 'recordings');
  for (const name of namesIn(folder).filter((each) => each.endsWith('.json'))) {
    // One that cannot be read cannot be used either, and expires.
    attempt(() => scrubRecording(folder, name));
  }
}

function scrubRecording(folder: string, name: string): void {
  const saved = JSON.parse(readFileSync(path.join(folder, name), 'utf8')) as Saved;
  for (const [, entry] of saved.entries) {
    if (entry.kind !== 'document' && entry.kind !== 'data') continue;
    const file = path.join(folder, entry.digest);
    const body = attempt(() => readFileSync(file));
    if (!body) continue;
    const blanked = withoutTokens({ ...entry, body });
    if (holdsSecret(blanked)) rmSync(file);
    else writeFileSync(file, blanked, 'latin1');
  }
  rewriteKeepingAge(path.join(folder, name), JSON.stringify(mapStrings(saved, scrub)));
}

/** A recording expires by the time of its file. */
function rewriteKeepingAge(file: string, text: string): void {
  const { atime, mtime } = statSync(file);
  writeFileSync(file, text);
  utimesSync(file, atime, mtime);
}

/** There may be thousands, so they are done after the start, one by one, over as many runs as it takes. */
export async function scrubTrees(db: Database, images: Images, signal: AbortSignal): Promise<void> {
  for (const { name } of db.all<{ name: string }>('SELECT name FROM unscrubbed')) {
    const file = images.pathOf(name);
    const tree = await readFile(file, 'utf8').catch(() => '');
    const clean = scrubJson(attempt(() => withoutShownSecrets({ tree, text: [] }).tree) ?? tree);
    if (signal.aborted) return;
    if (clean !== tree && images.find(name))
      await writeWhole(file, partFileOf(file), Buffer.from(clean));
    if (signal.aborted) return;
    db.run('DELETE FROM unscrubbed WHERE name = ?', name);
  }
}
