import { BY_HAND } from '../../shared/by-hand.ts';
import type { Entry } from '../../shared/history.ts';
import { agentName } from '../../shared/labels.ts';

/** Whether an agent is behind this entry, and so can be answered. */
export const hasAgent = (entry: Entry): boolean =>
  entry.session !== BY_HAND && !(entry.kind === 'check' && entry.source === 'compare');

/** Who did it. Old entries do not say which agent. */
export function makerOf({ session, agent }: { session: string; agent?: string | null }): string {
  if (session === BY_HAND) return 'By hand';
  return agent ? agentName(agent) : '';
}
