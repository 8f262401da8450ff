import type { StoryEvent } from '../../shared/history.ts';
import { stepForUser } from '../../shared/user-wording.ts';
import { anchorOf } from './entry.ts';
import { type Markup, markup } from './markup.ts';
import { clock } from './time.ts';

const NAMES: Record<StoryEvent['kind'], string> = {
  baseline: 'Baseline',
  edit: 'Edit',
  check: 'Check',
  sent_back: 'Sent back',
  approved: 'Approved',
  feedback: 'Comment',
  finished: 'Finished',
};

/** What happened, in order. A step links to its entry where that is in the report. */
export function renderStory(story: StoryEvent[], included: Set<string>): Markup | false {
  const steps = story.map((step) => {
    const { at, kind, finding, entry_id } = step;
    const verdict = kind === 'check' && finding && `${finding.code}: `;
    const name =
      entry_id && included.has(entry_id)
        ? markup`<a href="#${anchorOf(entry_id)}">${NAMES[kind]}</a>`
        : NAMES[kind];
    return markup`<li class="${kind}">${clock(at)}<strong>${name}</strong><span>${verdict}${stepForUser(step)}</span></li>`;
  });
  return (
    steps.length > 0 && markup`<section class="story"><h2>The story</h2><ol>${steps}</ol></section>`
  );
}
