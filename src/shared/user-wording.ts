// Reasons and notices are worded for the agent. The window and the reports reword them for the user.
// They are stored as plain text, so the patterns here have to go on matching every released wording.
// The tests of judge/no-change and session/sentences/to-user.ts put today's sentences through them.
import type { StoryEvent } from './history.ts';
import { VERDICT_LABELS } from './labels.ts';
import type { Verdict } from './verdicts.ts';

/** How the reason of a NO_CHANGE begins. */
export const NOTHING_CHANGED = 'Nothing on the screen changed.';

/** What a NO_CHANGE tells the agent to try next. A notice may cut it off with `…` and go on. */
const ADVICE = [
  / (?:If .{1,200}? is not in this view, check again|Open the screen that shows) .*?(?:not overridden\.|…|$)/,
  // To the end of the sentence, which no full stop inside a quoted step is.
  / Check again with (?:"(?:\\.|(?!… [A-Z])[^"\\])*"?|[^.…"])*[.…]?/,
  / If that is the edit, tell the user[^.…]*[.…]?/,
];

/** The cause of a NO_CHANGE is for the user too, but its advice is for the agent. */
export const withoutAdvice = (text: string): string =>
  text.includes(NOTHING_CHANGED)
    ? ADVICE.reduce((rest, advice) => rest.replace(advice, ''), text)
    : text;

/** A notice without advice, and with a verdict's label in place of its code. */
export const noticeForUser = (text: string): string =>
  withoutAdvice(text).replace(
    /( failed| by itself)(?: with|:) ([A-Z_]+)\./g,
    (all, lead: string, code: string) => {
      const label = VERDICT_LABELS[code as Verdict];
      return label ? `${lead}: ${label.toLowerCase()}.` : all;
    },
  );

/** Whether a notice begins with a failure. One that has unchecked edits begins with those. */
export const beginsWithFailure = (notice: string): boolean => notice.startsWith('The last check');

/** A step of a story. What Glance said to send the agent back is of no use to the user. */
export function stepForUser({ kind, text }: Pick<StoryEvent, 'kind' | 'text'>): string {
  if (kind === 'sent_back') return 'Glance sent the agent back to work';
  if (kind === 'finished') return noticeForUser(text);
  return kind === 'check' ? withoutAdvice(text) : text;
}
