// What an edit cost a phone's screen. Its tree drops what is empty or out of sight, so things go
// from it that on a page would stay behind as an empty or a misplaced box.
import type { Box } from '../../../shared/signals.ts';
import { count, quote } from '../../../shared/text.ts';
import { area, grow, overlaps, spanOf } from '../boxes.ts';
import { type Edited, FEWEST_ITEMS, isMeant } from '../defects/edited.ts';
import { type Finding, sureIf } from '../defects/finding.ts';
import { coloursIn, isPlain } from '../defects/ink.ts';
import type { Layout } from '../defects/layout.ts';
import { CRASH_NOTICE } from '../health/errors/phrases.ts';
import type { Outline } from '../page/outline.ts';
import { wordsOn } from './places.ts';

/** An app's own error page has a title, a line or two and a button, and the bars around them. */
const MOST_NOTICE_TEXTS = 5;

/** The elements with words of their own that the other side has nowhere. */
function onlyOn(page: Outline, other: Outline): number[] {
  const known = new Set(wordsOn(other.tree));
  return [...page.nodes.keys()].filter((at) => {
    const { text } = page.node(at);
    return text !== undefined && !known.has(text);
  });
}

/** A neighbour's edge may reach into the box. */
const isBare = ({ pixels, tree }: Layout, box: Box): boolean =>
  isPlain(coloursIn(pixels, grow(box, -2 * tree.scale)));

/** An apology that the edit did not write, in place of most of what the screen had. */
export function findErrorPage({ matching: { before, after }, edit }: Edited): Finding[] {
  const [lost, fresh] = [onlyOn(before, after), onlyOn(after, before)];
  const node = fresh.find((at) => CRASH_NOTICE({ text: after.node(at).text!, confidence: 1 }));
  const isReplaced = lost.length >= FEWEST_ITEMS && lost.length >= wordsOn(before.tree).length / 2;
  if (node === undefined || fresh.length > MOST_NOTICE_TEXTS || !isReplaced) return [];
  const { text = '', box } = after.node(node);
  if (edit?.types(text)) return [];
  const what = `shows in place of the content from ${quote(before.node(lost[0]!).text!, 40)} on`;
  return [
    { kind: 'emptied', node, box, subject: text, group: text, severity: 1, who: quote(text), what },
  ];
}

/** Rows of one shape that have all gone, with nothing in their place. */
export function findLostList(edited: Edited): Finding[] {
  const { matching, edit } = edited;
  const { before, after } = matching;
  const lost = new Set(onlyOn(before, after));
  const worded = [...before.nodes.keys()].filter((at) => before.node(at).text);
  const columns = Map.groupBy(worded, (at) => {
    const { tag, box } = before.node(at);
    return `${tag} ${box.x} ${box.h}`;
  });
  const rows = [...columns.values()].find(
    (column) => column.length >= FEWEST_ITEMS && column.every((at) => lost.has(at)),
  );
  if (!rows || !edit) return [];
  const box = spanOf(rows.map((at) => before.node(at).box));
  const texts = rows.map((at) => before.node(at).text!);
  const isFilled = after.nodes.some(
    (node, at) => matching.was(at) < 0 && (node.text || node.role) && overlaps(node.box, box),
  );
  if (isFilled || onlyOn(after, before).length > 0 || isMeant(edited, texts)) return [];
  // A container may come without its children, which are then drawn where the tree has nothing.
  const isDrawn = (row: Box) =>
    !isBare(edited.after, row) &&
    !after.nodes.some((node) => (node.text || node.role) && overlaps(node.box, row));
  if (rows.filter((at) => isDrawn(before.node(at).box)).length > rows.length / 2) return [];
  return [
    {
      ...{ kind: 'emptied', box, subject: texts[0]!, group: 'list' },
      ...sureIf(!edit.dropsMarkup && !edit.addsCondition),
      who: 'A list',
      what: 'is now empty',
      why: `it had ${count(rows.length, 'item')}, from ${quote(texts[0]!, 40)} on`,
    },
  ];
}

/** Words that the tree still has, where the pixels now have nothing. */
export function findUndrawnText({ matching, before, after }: Edited): Finding[] {
  // A sheet that has come covers words, and iOS goes on listing those.
  if (onlyOn(matching.after, matching.before).length > 0) return [];
  return [...matching.pairs()].flatMap(([was, node]): Finding[] => {
    const [old, { text, box }] = [before.node(was), after.node(node)];
    if (!text || text !== old.text || area(box) < area(old.box) * 0.9) return [];
    if (!isBare(after, box) || isBare(before, old.box)) return [];
    const what = 'is still there, but can no longer be seen';
    return [
      {
        kind: 'invisible',
        node,
        box,
        subject: text,
        group: 'undrawn',
        severity: 1,
        who: quote(text),
        what,
      },
    ];
  });
}
