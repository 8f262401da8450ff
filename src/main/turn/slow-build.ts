// How long a restart or a build is waited for before it counts as having failed.
import { GlanceError } from '../../shared/errors.ts';
import type { JudgedViews } from '../check/judge-view.ts';
import { stillWaiting } from '../check/sentences.ts';
import { isAtWork } from '../project/servers/at-work.ts';
import { pause } from '../system/wait.ts';
import type { CheckRequest } from './request.ts';
import type { Services } from './services.ts';

const ASK_EVERY_MS = 250;
/** The caller is told why there is no verdict this long before it would give up. */
const NOTICE_MS = 2000;

/**
 * Pauses, and says whether to ask again. Past the usual wait it does so only while the project's
 * programs are at work. If they outlast the caller it throws, since slow is not broken.
 */
export async function mayYetFinish(
  { waits }: Services,
  { place: { project, remote }, dueAt }: CheckRequest,
  { began, askedAt }: { began: number; askedAt: number },
  signal: AbortSignal,
): Promise<boolean> {
  // Half of the caller's time is left for a look at what has failed.
  if (Date.now() < Math.min(began + waits.restart, (askedAt + dueAt) / 2)) {
    await pause(ASK_EVERY_MS, signal);
    return true;
  }
  if (remote || Date.now() >= began + waits.slowBuild) return false;
  if (!(await isAtWork(project.repository ?? project.root, signal))) return false;
  if (Date.now() < dueAt - NOTICE_MS) return true;
  throw new GlanceError(
    stillWaiting("a build or a restart, at which the project's programs are still busy"),
  );
}

/**
 * Whether nothing had changed only because a watcher was still building, which is then waited for.
 * Steps are never taken twice, so their view gets only a warning.
 */
export async function awaitWatcher(
  services: Services,
  request: CheckRequest,
  { judged }: JudgedViews,
  signal: AbortSignal,
): Promise<boolean> {
  const isTooSoon =
    request.expect !== 'no_change' &&
    judged.some(({ isEarly }) => isEarly) &&
    judged.every(({ view, judgement }) => judgement.verdict === 'NO_CHANGE' && !view.steps);
  if (!isTooSoon) return false;
  const times = { began: request.turn.session.state.edited_at, askedAt: Date.now() };
  while (await mayYetFinish(services, request, times, signal));
  return true;
}
