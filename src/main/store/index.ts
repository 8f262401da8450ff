import path from 'node:path';
import type { Events } from '../events.ts';
import type { Log } from '../system/log.ts';
import { rememberSecrets } from '../system/secrets.ts';
import { Database } from './database.ts';
import { makePrivateFolder } from './disk.ts';
import { Drafts } from './drafts.ts';
import { Entries } from './entries.ts';
import { FeedbackQueue } from './feedback.ts';
import { Files } from './files.ts';
import { scrubTrees } from './formats/secrets.ts';
import { Ignores } from './ignores.ts';
import { Images } from './images.ts';
import { Measured } from './measured.ts';
import { usageOf } from './prune-plan.ts';
import { type PruneOptions, Retention } from './retention.ts';
import { Routes } from './routes.ts';
import { Scratch } from './scratch.ts';
import { Sessions } from './sessions.ts';
import { SettingsTable } from './settings.ts';
import { Story } from './story.ts';
import { Trash } from './trash.ts';
import { Turns } from './turns.ts';

export type Store = ReturnType<typeof openStore>;

/** Everything that Glance remembers. It announces each change on `events` once it is committed. */
export function openStore(dataDir: string, events: Events, log: Log) {
  const folder = path.resolve(dataDir);
  makePrivateFolder(folder);
  const db = new Database(folder, log);
  const scratch = new Scratch(folder);
  scratch.sweep(Infinity);
  const images = new Images(db, folder, log);
  const settings = new SettingsTable(db, events);
  rememberSecrets(settings.get().target);
  const turns = new Turns(db, settings, events);
  const entries = new Entries(db, images, turns, events);
  // Chores that are not worth failing for, as on a full disk.
  const tidy = (work: () => void) => {
    try {
      work();
    } catch (error) {
      log('The history could not be tidied', error);
    }
  };
  tidy(() => turns.resume());
  tidy(() => entries.catchUpIndex());
  const closing = new AbortController();
  scrubTrees(db, images, closing.signal).catch((error) =>
    log('Old trees could not be scrubbed', error),
  );
  const retention = new Retention({ db, images, entries, settings, scratch, log });
  const trash = new Trash(db, images, entries, turns);
  return {
    files: new Files(db, images, scratch),
    entries,
    turns,
    trash,
    sessions: new Sessions(db, images),
    story: new Story(db, events),
    feedback: new FeedbackQueue(db, entries, turns, events),
    drafts: new Drafts(db),
    settings,
    ignores: new Ignores(db),
    routes: new Routes(db),
    measured: new Measured(db),
    transaction: <T>(work: () => T): T => db.transaction(work),
    /** How many entries there are, and the bytes of their images and of the copies for Hermes. */
    usage: () => usageOf(db),
    prune: (options: PruneOptions) => retention.prune(options),
    /** Where a damaged database was moved, if this run met one. */
    get setAside(): string | undefined {
      return db.setAside;
    },
    close(): void {
      closing.abort();
      retention.stop();
      tidy(() => turns.suspend());
      tidy(() => trash.empty());
      db.close();
    },
  };
}
