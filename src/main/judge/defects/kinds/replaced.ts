// Content in whose place the app now shows a notice of its own, such as "No results" or an error.
import { quote } from '../../../../shared/text.ts';
import { area } from '../../boxes.ts';
import { isRed } from '../../colour.ts';
import { lowest } from '../../groups.ts';
import { type Outline, ownText } from '../../page/outline.ts';
import { type Edited, FEWEST_ITEMS, isMeant, itemsOf } from '../edited.ts';
import { type Finding, sureIf } from '../finding.ts';
import { isControl } from '../harmless.ts';
import { paintOf } from '../ink.ts';
import type { Layout, NodeTest } from '../layout.ts';

/** A notice has a title, a line or two and a button. */
const NOTICE = { texts: 5, letters: 300 };
/** An error replaces at least so many texts, and this share of the part that they were in. */
const REPLACED = { texts: 5, share: 0.6 };
/** A red badge or figure is shorter than any message. */
const MESSAGE = /\p{L}{2}.{6}|\p{Lo}{4}/u;

type TextTest = (text: string, at: number) => boolean;

/** The notice, and the elements of the before whose words went. */
interface Replacement {
  notice: number;
  gone: number[];
  isSure: boolean;
}

export function findReplaced(edited: Edited, isLost: TextTest): Finding[] {
  const { before, after } = edited.matching;
  const lost = shownTexts(before, isLost);
  if (lost.length < FEWEST_ITEMS) return [];
  const known = new Set(before.texts(0));
  const fresh = shownTexts(after, (text) => !known.has(text));
  const list = lostList(edited, lost);
  const found = byError(edited, lost, fresh, list) ?? byNotice(edited, lost, fresh, list);
  if (!found) return [];
  const { notice, gone, isSure } = found;
  const texts = textsOf(before, gone);
  if (isMeant(edited, texts)) return [];
  return [
    {
      kind: 'emptied',
      node: notice,
      box: before.shown(holderOf(before, gone)),
      subject: `${notice}`,
      group: `${notice}`,
      ...sureIf(isSure && !edited.edit?.dropsMarkup),
      who: quote(ownText(after.node(notice))!),
      what: `shows in place of the content from ${quote(texts[0]!, 40)} on`,
    },
  ];
}

function byError(
  edited: Edited,
  lost: number[],
  fresh: number[],
  list?: number,
): Replacement | undefined {
  const { before, after } = edited.matching;
  const notice = fresh.find((at) => isAlarm(edited.after, at));
  if (notice === undefined || lost.length < REPLACED.texts || !isNotice(after, fresh, lost)) return;
  const had = [...before.texts(holderOf(before, lost))].length;
  if (list === undefined && lost.length < REPLACED.share * had) return;
  // A page that is red all over says nothing by it.
  if (lost.filter((at) => isAlarm(edited.before, at)).length >= lost.length / 2) return;
  return { notice, gone: lost, isSure: !edited.edit?.types(ownText(after.node(notice))!) };
}

/** Only the edit's lines tell the app's own notice from words that were meant to take a list's place. */
function byNotice(
  { matching, edit }: Edited,
  lost: number[],
  fresh: number[],
  list?: number,
): Replacement | undefined {
  const { before, after } = matching;
  if (list === undefined) return;
  const holder = before
    .ancestry(list)
    .map((at) => matching.now(at))
    .find((now) => now >= 0 && matching.new.letters[now]! > 0);
  const gone = lost.filter((at) => before.holds(list, at));
  const said = fresh.filter((at) => after.holds(holder ?? 0, at));
  if (said.length === 0 || !isNotice(after, said, gone)) return;
  if (textsOf(after, said).some((text) => edit?.types(text))) return;
  // With another tab selected, another panel shows.
  const isOtherTab = matching
    .pairs()
    .some(
      ([was, now]) =>
        after.node(now).role === 'tab' && before.node(was).classes !== after.node(now).classes,
    );
  const notice = said.find((at) => MESSAGE.test(ownText(after.node(at))!));
  return notice === undefined ? undefined : { notice, gone, isSure: !!edit && !isOtherTab };
}

/** The longest list of which every item has lost words, and that has no items now. */
function lostList({ matching }: Edited, lost: number[]): number | undefined {
  const { before, after, old } = matching;
  const touched = new Set(lost.flatMap((at) => [...before.ancestry(at)]));
  const lists = [...touched].flatMap((was) => {
    const [items, now] = [itemsOf(before, old.letters, was), matching.now(was)];
    const isGone = items.length >= FEWEST_ITEMS && items.every((item) => touched.has(item));
    const remain = now < 0 ? [] : itemsOf(after, matching.new.letters, now);
    return isGone && remain.length <= 1 ? [{ was, items }] : [];
  });
  return lowest(lists, ({ items }) => -items.length)?.was;
}

const shownTexts = (page: Outline, test: TextTest): number[] =>
  [...page.nodes.keys()].filter((at) => {
    const text = ownText(page.node(at));
    return text !== undefined && test(text, at) && area(page.shown(at)) > 0;
  });

const textsOf = (page: Outline, nodes: number[]) => nodes.map((at) => ownText(page.node(at))!);

const holderOf = (page: Outline, nodes: number[]): number =>
  page.ancestry(nodes[0]!).find((at) => page.holds(at, nodes.at(-1)!))!;

const isNotice = (page: Outline, nodes: number[], replaced: number[]): boolean =>
  nodes.length <= Math.min(NOTICE.texts, replaced.length / 2) &&
  textsOf(page, nodes).join('').length <= NOTICE.letters;

const isAlarming: NodeTest = ({ role }, style) => {
  const ground = paintOf(style['background-color']);
  return role === 'alert' || (ground.alpha === 1 && isRed(ground.colour));
};

/** An app says that something went wrong in an alert, or in red. */
const isAlarm = (layout: Layout, at: number): boolean =>
  MESSAGE.test(layout.node(at).text ?? '') &&
  !layout.isIn(at, isControl) &&
  (layout.isIn(at, isAlarming) || isRed(paintOf(layout.style(at).color).colour));
