// The rules that need only a tree's core. Bounds alone cry wolf, since content scrolls under glass
// bars, so no rule here goes by overlap, and each has the pixels confirm what it finds.
import { matchScreens } from '../changes/tree/index.ts';
import type { EditText } from '../defects/edit-text.ts';
import type { Edited } from '../defects/edited.ts';
import { type Finding, sureIf } from '../defects/finding.ts';
import { findEmptied } from '../defects/kinds/emptied.ts';
import { findJunkText } from '../defects/kinds/junk.ts';
import { Layout } from '../defects/layout.ts';
import type { TextRow } from '../defects/texts.ts';
import { ownText } from '../page/outline.ts';
import type { Screen } from '../types.ts';
import { hasPhoneTree, type PhoneScreen } from './exact-text.ts';
import { findErrorPage, findLostList, findUndrawnText } from './losses.ts';
import { findLostControls } from './lost-controls.ts';
import { moveBetween } from './places.ts';

/** A box with words in it is at least this much wider than high. */
const WORDY_ASPECT = 1.5;

export function findingsOnPhone(screen: PhoneScreen, before?: Screen, edit?: EditText): Finding[] {
  const layout = layoutOf(screen);
  const losses = hasPhoneTree(before) ? findLosses(before, screen, layout, edit) : [];
  return [
    ...losses.map((finding) => ({ ...finding, isLoss: true })),
    ...findJunkText(layout, rowsOf(layout), edit),
  ];
}

const layoutOf = ({ tree, pixels }: PhoneScreen) => new Layout(tree, pixels, false);

function findLosses(before: PhoneScreen, screen: PhoneScreen, after: Layout, edit?: EditText) {
  const matching = matchScreens(before, screen);
  const edited: Edited = { before: layoutOf(before), after, matching, over: () => [], edit };
  const errorPage = findErrorPage(edited);
  if (errorPage.length > 0 || moveBetween(before.tree, screen.tree)) return errorPage;
  // A notice such as "No results" may be the truth, since a phone's data is not replayed.
  const emptied = findEmptied(edited).map((finding) =>
    ownText(after.node(finding.node!)) ? { ...finding, ...sureIf(false) } : finding,
  );
  const found = [
    ...(emptied.length > 0 ? emptied : findLostList(edited)),
    ...findUndrawnText(edited),
    ...findLostControls(edited),
  ];
  return wasUsed(edited) ? found.map((finding) => ({ ...finding, ...sureIf(false) })) : found;
}

/** A phone is not replayed, so what someone typed or ticked meanwhile may be the cause. */
const wasUsed = ({ matching, before, after }: Edited): boolean =>
  matching.pairs().some(([was, now]) => {
    const [old, node] = [before.node(was), after.node(now)];
    return old.value !== node.value || old.checked !== node.checked;
  });

/** Each element's words, of which only the place is known. An icon's label is not drawn. */
const rowsOf = ({ nodes }: Layout): Array<Pick<TextRow, 'node' | 'text' | 'box'>> =>
  nodes.flatMap((each, node) => {
    const [text, { box }] = [ownText(each), each];
    const isIcon = text === each.name && box.w < WORDY_ASPECT * box.h;
    return text && !isIcon ? { node, text, box } : [];
  });
