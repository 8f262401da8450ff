import type { Box, PageSignals } from '../../../shared/signals.ts';
import { area } from '../boxes.ts';
import type { Matching } from '../changes/tree/matching.ts';
import { lowest } from '../groups.ts';
import { nameOf } from '../page/names.ts';
import type { Outline } from '../page/outline.ts';
import type { EditText } from './edit-text.ts';
import type { Layout } from './layout.ts';
import type { SurfacesOver } from './paint-order.ts';

/** A page on both sides of an edit, for the rules that ask what became of an element. */
export interface Edited {
  before: Layout;
  after: Layout;
  matching: Matching;
  /** What is drawn over what, after the edit. */
  over: SurfacesOver;
  edit?: EditText;
  /** The after's, on the web. */
  page?: PageSignals;
  /** Of each side's HTML. */
  openTags?: [before: PageSignals['openTags'], after: PageSignals['openTags']];
}

/** An element's name, to begin a sentence with. */
export function whoIs(page: Outline, at: number): string {
  const name = nameOf(page, at);
  return name.charAt(0).toUpperCase() + name.slice(1);
}

/** Where an element is, or if it measures nothing, the room that it had. */
export function roomOf({ before, after }: Edited, was: number, now: number): Box {
  const [old, { x, y }] = [before.node(was).box, after.node(now).box];
  const shown = after.shown(now);
  return area(shown) > area(old) / 4 ? shown : { ...old, x, y };
}

/** The pairs that pass a test and lie in no other that does. */
export function outermostPairs(
  { matching }: Edited,
  test: (was: number, now: number) => boolean,
): Array<[was: number, now: number]> {
  let end = 0;
  return [...matching.pairs()].filter(([was, now]) => {
    if (now < end || !test(was, now)) return false;
    end = matching.after.ends[now]!;
    return true;
  });
}

/** So many like things are a list or a column, and do not go together by chance. */
export const FEWEST_ITEMS = 3;

/** The children of an element that have content, and are of its commonest sort. */
export function itemsOf(page: Outline, letters: Int32Array, at: number): number[] {
  const filled = page.children(at).filter((child) => letters[child]! > 0);
  const sorts = Map.groupBy(filled, (child) => {
    const { tag, classes } = page.node(child);
    return /^(?:li|tr)$/.test(tag) ? tag : `${tag} ${classes?.split(' ', 1)[0]}`;
  });
  return lowest([...sorts.values()], ({ length }) => -length) ?? [];
}

/** Whether the edit itself took these texts out, or did nothing but take out markup. */
export const isMeant = ({ edit }: Edited, texts: string[]): boolean =>
  edit !== undefined && (edit.deletes(texts) || (edit.dropsMarkup && edit.addsNothing));
