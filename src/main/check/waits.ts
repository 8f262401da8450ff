import { RELOAD_WAIT_MS } from '../capture/reload.ts';

/** How long a check waits for what, in milliseconds. Tests pass in shorter waits. */
export const WAITS = {
  reload: RELOAD_WAIT_MS,
  /** A phone can reload slowly, so this long after an edit NO_CHANGE and BLANK mean "not yet". */
  phonePatience: 5000,
  /** A screen that has not come to rest by then never will. */
  settle: 5000,
  /** Two frames closer together than this can match in the middle of a change. */
  frameGap: 100,
  /** Metro's banner can stay for about this long on a cold bundle. */
  loading: 15_000,
  /** A server may take this long after an edit or a command to restart, and a generator to build. */
  restart: 12_000,
  /** And this long, while the project's programs are at work. */
  slowBuild: 300_000,
  lookAgain: 400,
  /** A phone has begun to answer a touch, a link or a new scheme by then. */
  transition: 700,
  /** Uneven, so that no blink keeps step with them. The first three span a second's tick. */
  burstGaps: [200, 350, 550, 700, 900, 1100],
  /** Long enough for a server to print another time of day. */
  serverTick: 1050,
  /** The promise is 3.6 s for the whole hook before an edit, whatever deadline a caller gives. */
  baseline: 3450,
  /** With a frame from the turn's start in hand, an edit waits only this long for a fresher one. */
  freshBaseline: 1500,
};

export type Waits = typeof WAITS;
