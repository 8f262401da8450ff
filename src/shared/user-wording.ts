// Reasons and notices are worded for the agent. The window and the reports show their findings.
import type { Finding } from './check.ts';
import type { StoryEvent } from './history.ts';

export const NOTHING_CHANGED = 'Nothing on the screen changed.';

export const forAgent = ({ text, advice }: Omit<Finding, 'code'>): string =>
  advice ? `${text} ${advice}` : text;

/** What a check, one of its views or a notice has to say to the user. */
export const forUser = (said: { finding?: Finding } & ({ reason: string } | { text: string })) =>
  said.finding?.text ?? ('reason' in said ? said.reason : said.text);

/** A step of a story. What Glance said to send the agent back is of no use to the user. */
export const stepForUser = (step: StoryEvent): string =>
  step.kind === 'sent_back' ? 'Glance sent the agent back to work' : forUser(step);
