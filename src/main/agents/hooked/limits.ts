// How long a hook waits for the app, whether Node or the launcher relays it.
import type { Moment } from './vendors.ts';

/** An edit waits for its baseline, and media or a look at the finish take longer. */
export const LIMIT_MS: Record<Moment, number> = {
  turn: 3500,
  before: 3500,
  after: 19_500,
  finish: 19_500,
  // The user is waiting for the agent to exit.
  gone: 500,
};

/**
 * The app answers by the deadline that it is given. This allows for the answer to arrive on a busy
 * machine.
 */
export const GRACE_MS = 500;

/** In the data folder: the pid of an app that did not answer, and the milliseconds waited for it. */
export const SILENCE_FILE = 'unanswered.txt';
