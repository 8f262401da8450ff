import { isNewCrash, type JudgedView } from '../check/judge-view.ts';
import type { CheckRequest } from './request.ts';

/** An agent waits no longer than this for more views. The rest are finished in the background. */
const MORE_VIEWS_MS = 15_000;
/** Nor longer than this a second time, or after a crash, which has to be mended first. */
const BRIEF_MS = 3000;

/** How long a check that begins now waits for more than its first view. */
export function patienceOf({ source, isBrief }: Pick<CheckRequest, 'source' | 'isBrief'>) {
  const began = Date.now();
  const moreUntil = (first: JudgedView): number => {
    if (isBrief) return began + BRIEF_MS;
    if (source !== 'agent') return Infinity;
    return Math.min(began + MORE_VIEWS_MS, isNewCrash(first) ? Date.now() + BRIEF_MS : Infinity);
  };
  return { moreUntil, trialsMs: isBrief ? BRIEF_MS : undefined };
}
