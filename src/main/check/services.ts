import type { Targets } from '../capture/index.ts';
import type { Events } from '../events.ts';
import type { Imaging } from '../imaging/client.ts';
import type { Store } from '../store/index.ts';
import type { Log } from '../system/log.ts';

/** What the check flow works with. */
export interface Services {
  store: Store;
  imaging: Imaging;
  targets: Targets;
  events: Events;
  log: Log;
}
