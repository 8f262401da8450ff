import { classifyFiles } from '../edits.ts';
import type { EventOf, Outcome } from '../event.ts';
import type { AgentRequest } from '../request.ts';

/** An agent reads a file some seconds before it edits it, which gives a slow server a head start. */
export function onWillRead(
  request: AgentRequest,
  { paths }: Pick<EventOf<'will_read'>, 'paths'>,
): Outcome {
  const { services, turn, caller } = request;
  for (const { path, kind, place } of classifyFiles(request, caller.remote ? [] : paths)) {
    if (kind === 'other') continue;
    turn.baselines
      .beforeRead(place, path)
      .catch((error) => services.log('A page could not be recorded ahead of an edit', error));
  }
  return {};
}
