// Parts that the page had once, and now has twice.
import { quote } from '../../../../shared/text.ts';
import { area, gapY, sharedArea, union } from '../../boxes.ts';
import { type Edited, FEWEST_ITEMS, whoIs } from '../edited.ts';
import { type Finding, sureIf } from '../finding.ts';
import { isAnimated, isControl, isParked } from '../harmless.ts';
import type { Layout, NodeTest } from '../layout.ts';

const isBar: NodeTest = ({ tag, role = '' }) =>
  /^(?:header|footer|nav|aside)$/.test(tag) || /^(?:banner|contentinfo|navigation)$/.test(role);

/** A header, a footer or a navigation that the page had once, and now has twice running. */
export function findDoubledBars({ before, after, matching }: Edited): Finding[] {
  const barsOf = (layout: Layout, content: Int32Array) =>
    Map.groupBy(
      [...layout.nodes.keys()].filter((at) => layout.is(at, isBar) && area(layout.shown(at)) > 0),
      (at) => content[at],
    );
  const olds = barsOf(before, matching.old.content);
  return [...barsOf(after, matching.new.content)].flatMap(([content, [first, second]]) => {
    if (second === undefined || olds.get(content)?.length !== 1) return [];
    const [one, other] = [after.shown(first!), after.shown(second)];
    const between = after.nodes.slice(after.ends[first!], second);
    const isOnTop = sharedArea(one, other) > area(one) / 2;
    if (isOnTop || between.some(({ text }) => text) || after.find(second, isControl) === undefined)
      return [];
    return {
      kind: 'distorted' as const,
      node: second,
      box: union([one, other]),
      subject: `${second}`,
      group: `twice ${second}`,
      severity: 1,
      who: whoIs(matching.before, olds.get(content)![0]!),
      what: 'is now on the page twice',
    };
  });
}

/** A list that had each item once, and now has each twice. */
export function findDoubledLists({ before, after, matching, edit }: Edited): Finding[] {
  return [...matching.pairs()].flatMap(([was, now]) => {
    const [olds, items] = [before.children(was), after.children(now)];
    if (olds.length < FEWEST_ITEMS || items.length !== 2 * olds.length) return [];
    const twins = Map.groupBy(items, (at) => matching.new.content[at]);
    const isDoubled = (old: number) => twins.get(matching.old.content[old])?.length === 2;
    if (twins.size !== olds.length || !olds.every(isDoubled)) return [];
    // A marquee has its items twice too, in one row or with the second lot out of sight.
    const isStill = (at: number) =>
      area(after.shown(at)) > area(after.node(at).box) / 2 &&
      !after.is(at, isParked) &&
      !after.isIn(at, isAnimated);
    const [first, last] = [after.node(items[0]!).box, after.node(items.at(-1)!).box];
    const [text] = matching.after.texts(now);
    if (!text || gapY(first, last) < 0 || !items.every(isStill)) return [];
    return {
      kind: 'distorted' as const,
      node: now,
      box: after.shown(now),
      subject: text,
      group: `twice ${now}`,
      // Sample rows are copied to fill a page.
      ...sureIf(edit !== undefined && !edit.types(text)),
      who: `The list from ${quote(text, 40)} on`,
      what: `now has each of its ${olds.length} items twice`,
    };
  });
}
