import type { Entry } from '../../shared/history.ts';

/** The session that the contract gives to whatever is done by hand. */
const BY_HAND = 'manual';

/** Whether an agent is behind this entry, and so can be answered. */
export const hasAgent = (entry: Entry): boolean =>
  entry.session !== BY_HAND && !(entry.kind === 'check' && entry.source === 'compare');

/** Hermes' session ids begin with the date, so it is the end that tells them apart. */
export function sessionName(session: string): string {
  if (session === BY_HAND) return 'By hand';
  return session.length > 14 ? `Session ${session.slice(-6)}` : session;
}
