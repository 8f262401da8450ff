// One good page does not mend another that is broken, so the gate keeps a failure for each.
import { isLoopback } from '../../capture/loopback.ts';
import type { Gate, LastCheck } from './state.ts';

/** The checks that still count against the agent, the latest first. */
export const failures = ({ last, broken }: Gate): LastCheck[] =>
  last?.failing ? [last, ...broken] : [];

/** The errors and blanks of this turn that a look at `screen` says nothing about. */
export const brokenBesides = (gate: Gate, screen: string): LastCheck[] =>
  failures(gate).filter(
    (check) =>
      check.turn === gate.turn &&
      check.verdict !== 'NO_CHANGE' &&
      isOtherPage(check.screen, screen),
  );

export const withFailures = (gate: Gate, [last, ...broken]: LastCheck[]): Gate => ({
  ...gate,
  last,
  broken,
});

/** Whether two screens are different pages of one site. */
export function isOtherPage(one: string, other: string): boolean {
  const [a, b] = [pageOf(one), pageOf(other)];
  return !!a && !!b && a.site === b.site && a.route !== b.route;
}

/** Undefined for a phone. `localhost` and `127.0.0.1` are one site. */
export function pageOf(screen: string): { site: string; route: string } | undefined {
  const url = /^https?:/.test(screen) ? URL.parse(screen) : null;
  if (!url) return undefined;
  const site = isLoopback(url.hostname) ? `:${url.port}` : url.origin;
  return { site, route: url.pathname + url.search + url.hash };
}
