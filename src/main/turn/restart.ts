// A server that an edit or a command has taken down may be on its way back.
import { isDown, isLoopback } from '../capture/loopback.ts';
import type { Snapshot } from '../imaging/snapshot.ts';
import { appAt } from '../session/queries.ts';
import { recordingsOf } from './baselines/recordings.ts';
import type { CheckRequest } from './request.ts';
import type { Services } from './services.ts';
import { mayYetFinish } from './slow-build.ts';

/** Waits for the app's server, and any back end, that answered before the edit. True if one came back. */
export async function awaitRestart(
  services: Services,
  request: CheckRequest,
  app: { target: string },
  signal: AbortSignal,
): Promise<boolean> {
  const { turn } = request;
  const { state } = turn.session;
  const { baseline } = appAt(state, app) ?? {};
  const times = { began: Math.max(state.edited_at, turn.ranAt), askedAt: Date.now() };
  const { restart, slowBuild } = services.waits;
  if (!baseline || turn.hasKilled || times.askedAt >= times.began + Math.max(restart, slowBuild))
    return false;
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
  for (;;) {
    const mayComeBack = await mayYetFinish(services, request, times, signal);
    if (!(await isAnyDown())) break;
    if (!mayComeBack) return false;
  }
  turn.comparisons.mayBeOutdated();
  return true;
}

/** Whether some view found no server where there is one now, as in the middle of a restart. */
export async function metRestart(app: { target: string }, views: Array<{ after: Snapshot }>) {
  const missed = views.flatMap(
    ({
      after: {
        signals: { page },
      },
    }) => [
      ...(page?.unreachable ? [app.target] : []),
      ...(page?.failedRequests ?? []).flatMap(({ url, failure }) => (failure ? url : [])),
    ],
  );
  const servers = new Set(missed.flatMap((url) => URL.parse('/', url)?.href ?? []));
  return (await Promise.all([...servers].map((url) => isDown(new URL(url))))).includes(false);
}
