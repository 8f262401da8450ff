/** Turns, the inbox, comments with several marks, drafts, and ignored regions that have a view. */
const TABLES = `
  ALTER TABLE entries ADD COLUMN unread INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE entries ADD COLUMN mended_by TEXT;
  ALTER TABLE entries ADD COLUMN topic TEXT;
  ALTER TABLE ignores ADD COLUMN place TEXT NOT NULL DEFAULT '{}';
  ALTER TABLE sessions ADD COLUMN began_at REAL NOT NULL DEFAULT 0;

  CREATE TABLE turns (
    position INTEGER PRIMARY KEY,
    session TEXT NOT NULL,
    turn TEXT NOT NULL,
    agent TEXT,
    project TEXT,
    started_at REAL NOT NULL,
    ended_at REAL,
    unread INTEGER NOT NULL,
    reviewed INTEGER NOT NULL,
    outcome TEXT,
    prompt TEXT,
    reply TEXT,
    UNIQUE (session, turn)
  ) STRICT;
  CREATE INDEX turns_by_age ON turns (started_at);
  CREATE INDEX unread_turns ON turns (position) WHERE unread;
  CREATE VIRTUAL TABLE turn_terms USING fts5 (
    terms, content = '', contentless_delete = 1, detail = none, tokenize = ascii
  );
  CREATE TABLE turn_files (
    session TEXT NOT NULL,
    turn TEXT NOT NULL,
    path TEXT NOT NULL,
    diff TEXT NOT NULL,
    PRIMARY KEY (session, turn, path),
    FOREIGN KEY (session, turn) REFERENCES turns (session, turn) ON DELETE CASCADE
  ) STRICT;
  CREATE TABLE suspended_turns (turns TEXT NOT NULL) STRICT;
  CREATE TABLE drafts (id TEXT PRIMARY KEY, draft TEXT NOT NULL, at REAL NOT NULL) STRICT;

  ALTER TABLE feedback RENAME TO old_feedback;
  CREATE TABLE feedback (
    id TEXT PRIMARY KEY,
    entry_id TEXT REFERENCES entries (id) ON DELETE CASCADE,
    session TEXT NOT NULL,
    turn TEXT,
    project TEXT,
    created_at REAL NOT NULL,
    comment TEXT NOT NULL,
    marks TEXT NOT NULL,
    delivered_at REAL,
    delivered_by TEXT,
    delivered_to TEXT
  ) STRICT;
  INSERT INTO feedback
    SELECT old.id, entry_id, old.session, turn, project, old.created_at, comment,
      iif(region = 'null', '[]', '[{"region":' || region || '}]'), delivered_at, delivered_by, NULL
    FROM old_feedback AS old JOIN entries ON entries.id = entry_id ORDER BY old.rowid;
  DROP TABLE old_feedback;
  CREATE INDEX feedback_by_entry ON feedback (entry_id);
  CREATE INDEX feedback_by_turn ON feedback (session, turn);
  CREATE INDEX waiting_feedback ON feedback (created_at) WHERE delivered_at IS NULL;

  CREATE TRIGGER turn_removed AFTER DELETE ON turns BEGIN
    DELETE FROM turn_terms WHERE rowid = old.position;
    DELETE FROM drafts WHERE id = 'turn-' || old.position;
    DELETE FROM feedback WHERE session = old.session AND turn = old.turn AND +entry_id IS NULL;
  END;
  CREATE TRIGGER draft_orphaned AFTER DELETE ON entries BEGIN
    DELETE FROM drafts WHERE id = old.id;
  END;

  -- Entries whose comments the search index lacks.
  CREATE TABLE stale_terms (id TEXT PRIMARY KEY) STRICT;
  INSERT INTO stale_terms SELECT DISTINCT entry_id FROM feedback;
`;

/** What an older history would have recorded: its turns, and which faults were mended by what. */
const BACKFILL = `
  CREATE TEMP TABLE facts AS
    SELECT position, id, created_at, body ->> 'kind' AS kind,
      CASE body ->> 'kind'
        WHEN 'media' THEN body ->> '$.measurement.path'
        WHEN 'check' THEN json_array(session, body ->> '$.check.target.device_id')
      END AS topic,
      CASE body ->> 'kind'
        WHEN 'media' THEN json_array_length(body, '$.measurement.warnings') > 0
        WHEN 'check' THEN body ->> '$.check.failing'
        ELSE TRUE
      END AS faulty,
      coalesce(body ->> '$.check.verdict', 'PASS') IN ('PASS', 'NO_CHANGE') AS sound
    FROM entries WHERE json_valid(body);

  UPDATE entries SET topic = later.topic,
    mended_by = (SELECT id FROM entries WHERE position = later.mender),
    -- Only the last day's faults still wait, or the inbox would open on all of the past.
    unread = faulty AND mender IS NULL AND again IS NULL AND NOT reviewed AND session <> 'manual'
      AND later.created_at > (SELECT max(created_at) FROM facts) - 86400000
  FROM (
    SELECT *,
      iif(faulty, min(position) FILTER (WHERE sound AND NOT faulty) OVER after, NULL) AS mender,
      min(position) FILTER (WHERE faulty) OVER after AS again
    FROM facts
    WINDOW after AS (
      PARTITION BY coalesce(topic, id) ORDER BY position DESC
      ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
    )
  ) AS later
  WHERE entries.position = later.position AND (faulty OR kind = 'media');
  DROP TABLE facts;
  CREATE INDEX unread_entries ON entries (position) WHERE unread;
  CREATE INDEX entries_by_topic ON entries (topic) WHERE topic IS NOT NULL;

  INSERT INTO turns (position, session, turn, project, started_at, ended_at, unread, reviewed)
    SELECT min(position), session, turn, max(project), min(created_at), max(created_at),
      FALSE, min(reviewed)
    FROM entries WHERE turn <> '' GROUP BY session, turn;
`;

export const FORMAT_2 = TABLES + BACKFILL;
