import type { Check } from '../../shared/check.ts';
import { plain } from '../../shared/text.ts';
import { IF_REFACTOR } from './gate/wording.ts';
import type { Place } from './place.ts';

/** Why there is nothing to look at, and how to change that. `id` is the target that was tried. */
export function noTargetReason({ project, remote }: Place, id?: string): string {
  if (id) return `Nothing is running at ${plain(id, 200)}. Start it, or name another target.`;
  if (remote) {
    return (
      'The terminal is remote, so Glance looks only at a named target. Pass a target that the ' +
      "Hermes host can reach, or set the plugin's device setting."
    );
  }
  const start =
    project.kind === 'web' || project.kind === 'server'
      ? 'Start the dev server in the terminal and read its output'
      : 'Boot a simulator or emulator, start the dev server in the terminal and read its output';
  return (
    `Nothing is running to look at. ${start}, or name a target (a URL, a simulator UDID or an ` +
    'adb serial) as "target" in .glance.json or as an argument.'
  );
}

const PASS_QUESTION =
  'The left side shows the screen before the edit and the right side after it, with the changes ' +
  'boxed. Does the after side show what was wanted? Did anything go missing, get cut off or break?';

const SCREEN_QUESTION =
  'This is the screen as it is now. Does it show what was wanted? Is anything missing, cut off or broken?';

/** What to ask of the model about a check's image, if it should see it. */
export const questionFor = ({ verdict }: Check): string | undefined =>
  verdict === 'PASS' ? PASS_QUESTION : verdict === 'NO_BASELINE' ? SCREEN_QUESTION : undefined;

const IF_SCROLLED =
  'If it is far down a panel that scrolls, set a taller "viewport" in .glance.json.';

/** What the agent should do after a check. `routes` are the other pages that have a baseline. */
export function nextStep({ verdict, failing, target }: Check, routes: string[]): string {
  switch (verdict) {
    case 'PASS':
      return 'Before you finish, make sure that these are the changes you wanted and that nothing went missing.';
    case 'NO_BASELINE':
      return 'There was nothing to compare with, so judge the screen as it is now.';
    case 'NO_TARGET':
      return 'Start the app and check again, or tell the user that you could not look at it.';
    case 'ERROR_SCREEN':
    case 'BLANK':
    case 'BROKEN':
      return 'Fix the cause, then check again.';
    case 'NO_CHANGE': {
      if (!failing) return 'That is fine, unless the edit was meant to show.';
      const known = routes.length > 0 ? ` (${routes.join(', ')})` : '';
      const elsewhere =
        target?.platform === 'web'
          ? ` If it is on another page, pass its route${known}. ${IF_SCROLLED}`
          : '';
      return `Find out why the edit does not show, then check again.${elsewhere} ${IF_REFACTOR}`;
    }
  }
}
