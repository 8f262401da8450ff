import type { Finding } from '../doctor.ts';
import type { Entry } from '../history.ts';
import type { Settings } from '../settings.ts';

/** Work in progress. */
export interface Activity {
  id: string;
  kind: 'check' | 'measure';
  /** The target's name, or the file's path. */
  subject: string;
  session: string;
  started_at: number;
  /** From 0 to 1, where it is known. */
  progress?: number;
}

/** What the app tells its subscribers. */
export type AppEvent =
  | { type: 'entry.added'; entry: Entry }
  /** The entry, its story or its feedback changed. */
  | { type: 'entry.changed'; id: string }
  | { type: 'entry.removed'; ids: string[] }
  /** The turn, its files or its comments changed. */
  | { type: 'turn.changed'; id: string }
  | { type: 'turn.removed'; id: string }
  | { type: 'activity'; activities: Activity[] }
  | { type: 'finding'; finding: Finding }
  /** The latest line of a slow step of `hermes.install` or `hermes.uninstall`. */
  | { type: 'install.progress'; line: string }
  /** What a `check.base` of this target is doing. */
  | { type: 'check.progress'; target: string; line: string }
  | { type: 'settings'; settings: Settings };
