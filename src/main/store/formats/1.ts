/** Entries and their images, sessions, stories, comments and the user's choices. */
export const FORMAT_1 = `
  CREATE TABLE entries (
    position INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    created_at REAL NOT NULL,
    session TEXT NOT NULL,
    turn TEXT,
    project TEXT,
    pinned INTEGER NOT NULL,
    reviewed INTEGER NOT NULL,
    body TEXT NOT NULL
  ) STRICT;
  CREATE INDEX entries_by_turn ON entries (session, turn);
  CREATE INDEX entries_by_project ON entries (project);
  CREATE VIRTUAL TABLE entry_terms USING fts5 (
    terms, content = '', contentless_delete = 1, detail = none, tokenize = ascii
  );

  CREATE TABLE sessions (id TEXT PRIMARY KEY, state TEXT NOT NULL, saved_at REAL NOT NULL) STRICT;
  CREATE INDEX sessions_by_age ON sessions (saved_at);
  CREATE TABLE links (alias TEXT PRIMARY KEY, session TEXT NOT NULL, at REAL NOT NULL) STRICT;
  CREATE INDEX links_by_age ON links (at);

  CREATE TABLE images (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    bytes INTEGER NOT NULL,
    uses INTEGER NOT NULL DEFAULT 0
  ) STRICT;
  CREATE INDEX unused_images ON images (id) WHERE uses = 0;
  CREATE TABLE copies (
    path TEXT PRIMARY KEY,
    image INTEGER NOT NULL REFERENCES images ON DELETE CASCADE,
    bytes INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX copies_by_image ON copies (image);
  CREATE TABLE image_uses (
    image INTEGER NOT NULL REFERENCES images,
    entry INTEGER REFERENCES entries ON DELETE CASCADE,
    session TEXT REFERENCES sessions ON DELETE CASCADE,
    CHECK ((entry IS NULL) <> (session IS NULL))
  ) STRICT;
  CREATE INDEX uses_by_image ON image_uses (image);
  CREATE INDEX uses_by_entry ON image_uses (entry) WHERE entry IS NOT NULL;
  CREATE INDEX uses_by_session ON image_uses (session) WHERE session IS NOT NULL;

  CREATE TABLE story (
    session TEXT NOT NULL,
    turn TEXT,
    at REAL NOT NULL,
    kind TEXT NOT NULL,
    text TEXT NOT NULL,
    entry_id TEXT
  ) STRICT;
  CREATE INDEX story_by_turn ON story (session, turn, at);
  CREATE INDEX story_by_age ON story (at);

  CREATE TABLE feedback (
    id TEXT PRIMARY KEY,
    entry_id TEXT NOT NULL REFERENCES entries (id) ON DELETE CASCADE,
    session TEXT NOT NULL,
    created_at REAL NOT NULL,
    comment TEXT NOT NULL,
    region TEXT NOT NULL,
    delivered_at REAL,
    delivered_by TEXT
  ) STRICT;
  CREATE INDEX feedback_by_entry ON feedback (entry_id);
  CREATE INDEX pending_feedback ON feedback (session) WHERE delivered_at IS NULL;

  CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
  CREATE TABLE ignores (id TEXT PRIMARY KEY, project TEXT NOT NULL, region TEXT NOT NULL) STRICT;
  CREATE TABLE measured (
    path TEXT NOT NULL,
    bytes INTEGER NOT NULL,
    modified_at REAL NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (path, bytes, modified_at)
  ) STRICT;
  CREATE INDEX measured_by_age ON measured (at);

  -- Running totals, so that neither the window nor retention has to count a large history.
  CREATE TABLE totals (entries INTEGER NOT NULL, bytes INTEGER NOT NULL) STRICT;
  INSERT INTO totals VALUES (0, 0);
  CREATE TRIGGER entry_added AFTER INSERT ON entries BEGIN
    UPDATE totals SET entries = entries + 1;
  END;
  CREATE TRIGGER entry_removed AFTER DELETE ON entries BEGIN
    UPDATE totals SET entries = entries - 1;
  END;
  CREATE TRIGGER image_added AFTER INSERT ON images BEGIN
    UPDATE totals SET bytes = bytes + new.bytes;
  END;
  CREATE TRIGGER image_removed AFTER DELETE ON images BEGIN
    UPDATE totals SET bytes = bytes - old.bytes;
  END;
  CREATE TRIGGER copy_added AFTER INSERT ON copies BEGIN
    UPDATE totals SET bytes = bytes + new.bytes;
  END;
  CREATE TRIGGER copy_removed AFTER DELETE ON copies BEGIN
    UPDATE totals SET bytes = bytes - old.bytes;
  END;
  CREATE TRIGGER use_added AFTER INSERT ON image_uses BEGIN
    UPDATE images SET uses = uses + 1 WHERE id = new.image;
  END;
  CREATE TRIGGER use_removed AFTER DELETE ON image_uses BEGIN
    UPDATE images SET uses = uses - 1 WHERE id = old.image;
  END;
`;
