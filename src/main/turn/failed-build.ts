// Old pages must not pass for those of an edit that the site's generator could not build.
import { plain } from '../../shared/text.ts';
import { isFault } from '../../shared/verdicts.ts';
import type { JudgedViews } from '../check/judge-view.ts';
import { type StaleBuild, staleBuildOf } from '../project/stale-build.ts';
import { editsOf } from '../session/queries.ts';
import { isSite } from '../views/view.ts';
import { isInert } from './pages.ts';
import type { CheckRequest } from './request.ts';
import type { Services } from './services.ts';
import { mayYetFinish } from './slow-build.ts';

/** Waits for a generator to build the edit. Gives what it has not built, if it does not. */
export async function awaitGenerator(
  services: Services,
  request: CheckRequest,
  app: { target: string },
  signal: AbortSignal,
): Promise<StaleBuild | undefined> {
  const { turn, place } = request;
  if (!isSite(app.target) || place.remote) return undefined;
  const { state } = turn.session;
  const files = editsOf(state, app)
    .map(({ path }) => path)
    .filter((file) => !isInert(file));
  const times = { began: state.edited_at, askedAt: Date.now() };
  let stale = await staleBuildOf(place.project, files);
  for (let mayBuild = true; stale && mayBuild;) {
    mayBuild = await mayYetFinish(services, request, times, signal);
    stale = await staleBuildOf(place.project, files);
    if (!stale) turn.comparisons.mayBeOutdated();
  }
  return stale;
}

/** Makes the first view an error if the build is stale, unless it shows a fault of its own. */
export function withFailedBuild(views: JudgedViews, stale: StaleBuild | undefined): JudgedViews {
  const [first, ...others] = views.judged;
  if (!stale || isFault(first.judgement.verdict)) return views;
  const reason =
    `${stale.generator} has built no page since ${plain(stale.file, 200)} was edited, so its ` +
    'server shows the old ones. If the build failed, its output says why.';
  const judgement = {
    ...first.judgement,
    verdict: 'ERROR_SCREEN',
    reason,
    advice: undefined,
  } as const;
  return { ...views, judged: [{ ...first, judgement }, ...others] };
}
