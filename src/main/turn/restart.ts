// A server that an edit or a command has taken down may be on its way back.
import { isDown, isLoopback } from '../capture/loopback.ts';
import { appAt } from '../session/queries.ts';
import { pause } from '../system/wait.ts';
import { recordingsOf } from './baselines/recordings.ts';
import type { CheckRequest } from './request.ts';
import type { Services } from './services.ts';

const ASK_EVERY_MS = 200;

/** Waits for the app's server, and any back end, that answered before the edit. True if one came back. */
export async function awaitRestart(
  services: Services,
  { turn, dueAt }: CheckRequest,
  app: { target: string },
  signal: AbortSignal,
): Promise<boolean> {
  const { state } = turn.session;
  const { baseline } = appAt(state, app) ?? {};
  // Half of the caller's time is left for the look itself.
  const until = Math.min(
    Math.max(state.edited_at, turn.ranAt) + services.waits.restart,
    (Date.now() + dueAt) / 2,
  );
  if (!baseline || turn.hasKilled || Date.now() >= until) return false;
  const recorded = recordingsOf(services, [baseline]).flatMap(({ cache }) =>
    Array.from(cache.parts.responses.entries.values(), ({ url }) => url),
  );
  const servers = [
    ...new Set([app.target, ...turn.backEnds, ...recorded].map((url) => URL.parse(url)?.origin)),
  ]
    .flatMap((origin) => URL.parse(origin ?? '') ?? [])
    .filter(({ hostname }) => isLoopback(hostname));
  const isAnyDown = async () => (await Promise.all(servers.map(isDown))).includes(true);
  if (!(await isAnyDown())) return false;
  while (Date.now() < until) {
    await pause(ASK_EVERY_MS, signal);
    if (await isAnyDown()) continue;
    turn.comparisons.mayBeOutdated();
    return true;
  }
  return false;
}
