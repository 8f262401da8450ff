import { DEFAULT_SETTINGS, Settings } from '../../shared/settings.ts';
import type { Events } from '../events.ts';
import type { Database } from './database.ts';
import { refuseUnworkable } from './workable-settings.ts';

/** The user's settings. Only what they set is stored, so the rest follows the defaults. */
export class SettingsTable {
  readonly #db: Database;
  readonly #events: Events;
  #current: Settings;

  constructor(db: Database, events: Events) {
    this.#db = db;
    this.#events = events;
    this.#current = this.#read();
  }

  get(): Settings {
    return this.#current;
  }

  set(changes: Partial<Settings>): Settings {
    const given = Object.entries<unknown>(changes).filter(([, value]) => value !== undefined);
    const settings = Settings.parse({ ...this.#current, ...Object.fromEntries(given) });
    refuseUnworkable(changes);
    this.#db.transaction(() => {
      for (const [name, value] of given) {
        this.#db.run('INSERT OR REPLACE INTO settings VALUES (?, ?)', name, JSON.stringify(value));
      }
      this.#db.afterCommit(() => {
        this.#current = this.#read();
        this.#events.emit({ type: 'settings', settings: this.#current });
      });
    });
    return settings;
  }

  /** A name or a value that this version does not know is left stored, and passed over. */
  #read(): Settings {
    const rows = this.#db.all<{ name: string; value: string }>('SELECT * FROM settings');
    return rows.reduce(
      (settings, { name, value }) =>
        Settings.safeParse({ ...settings, [name]: this.#db.parse(value) }).data ?? settings,
      DEFAULT_SETTINGS,
    );
  }
}
