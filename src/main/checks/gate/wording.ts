import path from 'node:path';
import { plain, quote } from '../../../shared/text.ts';
import { pageOf } from './failures.ts';
import type { LastCheck } from './state.ts';

// Newer Hermes hides a plugin's tools behind tool_call.
export const CALL_CHECK = 'call glance_check (through tool_call if it is not among your tools)';

export const IF_REFACTOR =
  'If no visible change was intended, check with expect: "no_change" and a reason.';

/** A few file names, for a sentence. */
export function nameFiles(files: string[]): string {
  const names = files.slice(0, 3).map((file) => plain(path.basename(file), 60));
  if (files.length > names.length) names.push(`${files.length - names.length} more`);
  return new Intl.ListFormat('en-GB').format(names);
}

export const lookFirst = (files: string[], last?: LastCheck): string =>
  `You edited ${nameFiles(files)} ` +
  `${last ? 'after your last check' : 'but have not looked at the screen'}. ` +
  `Before you finish, ${CALL_CHECK}.`;

export const fixFirst = ({ verdict, reason, screen }: LastCheck): string =>
  `The check of ${screen} failed with ${verdict}. ${reason} ` +
  `Fix it, then ${CALL_CHECK}${naming(screen, ' with the route ')}. ` +
  (verdict === 'NO_CHANGE' ? IF_REFACTOR : 'If you cannot fix it, tell the user so.');

export const admitUnseen = ({ reason }: LastCheck): string =>
  'The screen changed, but the compare image could not be shown to you. ' +
  `Glance measured: ${reason} Tell the user that you have not seen the result yourself.`;

export const finishedUnchecked = (files: string[], last?: LastCheck): string =>
  `The screen was ${last ? 'not checked again' : 'never checked'} ` +
  `after editing ${nameFiles(files)}.`;

export const finishedFailing = ({ verdict, reason, screen }: LastCheck): string =>
  `The last check${naming(screen, ' of ')} failed with ${verdict}. ${plain(reason, 300)}`;

export const finishedUnchanged = (why: string): string =>
  `The screen did not change, as the agent expected: ${quote(why, 300)}`;

/** Hermes Desktop cuts an unquoted path at its first space. */
export const mediaLine = (image: string): string =>
  /\s/.test(image) ? `MEDIA:"${image}"` : `MEDIA:${image}`;

/** Nothing for a phone or a site's front page. */
function naming(screen: string, lead: string): string {
  const route = pageOf(screen)?.route ?? '/';
  return route === '/' ? '' : lead + plain(route, 200);
}
