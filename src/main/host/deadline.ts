// How long a client waits for an answer, and how it tells a busy app from a frozen one.
import { GlanceError } from '../../shared/errors.ts';
import { FROZEN, type Link } from '../rpc/link.ts';
import { endsWithin } from '../system/wait.ts';

const PROBE_EVERY_MS = 2000;
const FROZEN_AFTER_MS = 15_000;

/** Several times what the slowest check may take, so that only a stuck request meets it. */
const USUAL_MS = 5 * 60_000;
/** For work that grows with its input: a long video, a large history, Hermes' downloads. */
const LONG_MS = 60 * 60_000;
const LONG = /^(measure|demo|check\.base|history\.report|storage\.prune|\w+\.(un)?install)$/;
/** The app answers by an agent's own deadline. This allows for the answer to arrive. */
const GRACE_MS = 2000;

/** Sends a request, and fails if the app freezes or has not answered in time. */
export async function requestInTime(link: Link, method: string, params: unknown): Promise<unknown> {
  const limitMs = limitOf(method, params);
  const deadline = performance.now() + limitMs;
  const atMost = (ms: number) => Math.max(0, Math.min(ms, deadline - performance.now()));
  const answer = link.request(method, params);
  while (!(await endsWithin(answer, atMost(PROBE_EVERY_MS)))) {
    if (performance.now() >= deadline) {
      throw new GlanceError(
        `The Glance app did not answer ${method} within ${Math.round(limitMs / 1000)} s; try ` +
          'again, or restart it with "glance stop".',
      );
    }
    const sign = Promise.race([answer, link.request('status', {})]);
    const patienceMs = atMost(FROZEN_AFTER_MS);
    const heard = await endsWithin(sign, patienceMs);
    if (!heard && patienceMs === FROZEN_AFTER_MS) throw new GlanceError(FROZEN);
  }
  return answer;
}

function limitOf(method: string, params: unknown): number {
  const own = (params as { caller?: { deadline?: unknown } } | undefined)?.caller?.deadline;
  if (typeof own === 'number') return Math.min(Math.max(0, own - Date.now()) + GRACE_MS, LONG_MS);
  return LONG.test(method) ? LONG_MS : USUAL_MS;
}
