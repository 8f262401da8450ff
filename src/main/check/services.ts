import type { Recordings } from '../before/recording/recordings.ts';
import type { Targets } from '../capture/index.ts';
import type { Events } from '../events.ts';
import type { Imaging } from '../imaging/client.ts';
import type { Store } from '../store/index.ts';
import type { Log } from '../system/log.ts';
import type { ConcurrentEdits } from './concurrent-edits.ts';
import type { Waits } from './waits.ts';

/** What the check flow works with. */
export interface Services {
  store: Store;
  imaging: Imaging;
  targets: Targets;
  recordings: Recordings;
  events: Events;
  log: Log;
  dataDir: string;
  concurrentEdits: ConcurrentEdits;
  now: () => number;
  waits: Waits;
}
