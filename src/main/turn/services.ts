import type { LastAfters } from '../before/last-afters.ts';
import type { Recordings } from '../before/recording/recordings.ts';
import type { Targets } from '../capture/index.ts';
import type { Waits } from '../check/waits.ts';
import type { Events } from '../events.ts';
import type { Imaging } from '../imaging/client.ts';
import type { Logins } from '../project/logins.ts';
import type { FolderServers } from '../project/servers/folder-servers.ts';
import type { Store } from '../store/index.ts';
import type { Log } from '../system/log.ts';
import type { ConcurrentEdits } from './concurrent-edits.ts';

/** What the check flow works with. */
export interface Services {
  store: Store;
  imaging: Imaging;
  targets: Targets;
  logins: Logins;
  recordings: Recordings;
  lastAfters: LastAfters;
  folderServers: FolderServers;
  events: Events;
  log: Log;
  dataDir: string;
  concurrentEdits: ConcurrentEdits;
  now: () => number;
  waits: Waits;
}
