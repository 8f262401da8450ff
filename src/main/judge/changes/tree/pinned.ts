// A bar that now stays in the window looks the same on a page that has not been scrolled.
import type { Style } from '../../../../shared/tree.ts';
import { area } from '../../boxes.ts';
import { whoIs } from '../../defects/edited.ts';
import type { Outline } from '../../page/outline.ts';
import type { Screen } from '../../types.ts';
import { asOneChange, type Description } from '../description.ts';
import { hasTree, matchScreens, type PageScreen } from './index.ts';

export function describePinning(before: Screen, after: Screen): Description | undefined {
  if (!hasTree(before) || !hasTree(after) || pinnedOn(before) === pinnedOn(after)) return undefined;
  const matching = matchScreens(before, after);
  const [, now] =
    [...matching.pairs()].find(
      ([was, now]) => isPinned(matching.before, was) !== isPinned(matching.after, now),
    ) ?? [];
  if (now === undefined || area(matching.after.node(now).box) === 0) return undefined;
  const does = isPinned(matching.after, now) ? 'now stays' : 'no longer stays';
  const reason = `${whoIs(matching.after, now)} ${does} in the window as the page scrolls.`;
  return asOneChange(matching.after.node(now).box, after.pixels, reason);
}

/** With no edge to stop at, a sticky element scrolls away like any other. */
const staysPut = ({ position, inset }: Style): boolean =>
  position === 'fixed' || (position === 'sticky' && /\d/.test(inset));

const isPinned = (page: Outline, at: number): boolean => staysPut(page.style(at));

const pinnedOn = ({ tree: { nodes, styles } }: PageScreen): number =>
  nodes.filter(({ style }) => styles[style] && staysPut(styles[style])).length;
