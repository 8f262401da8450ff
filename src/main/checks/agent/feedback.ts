import type { Channel } from '../../../shared/history.ts';
import { describeComment } from '../../session/comments.ts';
import type { Visit } from './visit.ts';

/** What the user has sent back from the window since the agent last heard. Each is given once. */
export function takeFeedback({ services, session, isParent, dueAt }: Visit, by: Channel) {
  // An answer that is late reaches no one, and the comment would be lost with it.
  if (!isParent || Date.now() > dueAt) return undefined;
  return (
    services.store.feedback.take({ session: session.id }, by).map(describeComment).join('\n') ||
    undefined
  );
}
