// A menu that no longer tells the link to the open page from the others.
import { routeOfLink } from '../../../../shared/links.ts';
import { quote } from '../../../../shared/text.ts';
import type { StyleName } from '../../../../shared/tree.ts';
import { area } from '../../boxes.ts';
import { hasBorder, isPainted } from '../../page/looks.ts';
import { classesOf } from '../../page/nouns.ts';
import { type Edited, FEWEST_ITEMS } from '../edited.ts';
import { type Finding, sureIf } from '../finding.ts';
import type { Layout } from '../layout.ts';

const MARKS: StyleName[] = [
  ...(['color', 'background-color', 'background-image', 'box-shadow'] as const),
  ...(['font-weight', 'font-style', 'font-size', 'text-decoration-line', 'opacity'] as const),
];
/** A link lies no deeper in its item of the menu. */
const DEEPEST = 3;

interface Entry {
  link: number;
  item: number;
  route: string;
  look: string;
}

export function findLostCurrentLink(edited: Edited): Finding[] {
  const { before, after, matching, edit, page } = edited;
  const url = URL.parse(page?.url ?? '');
  if (!url || !edit || edit.addsNothing) return [];
  const route = routeOfLink(url);
  const leadsHere = ({ route: to }: Entry) =>
    bare(to) === bare(route) || (!isHome(to) && route.startsWith(`${bare(to)}/`));
  const menus = menusOf(after);
  return menusOf(before).flatMap((olds): Finding[] => {
    const isPlain = olds.every(({ look }) => look === olds[0]!.look);
    const [marked, another] = olds.filter((each) =>
      isPlain ? leadsHere(each) : isAlone(each, olds),
    );
    if (!marked || another || !leadsHere(marked)) return [];
    const menu = menus.find((each) => each.some(({ link }) => matching.was(link) === marked.link));
    const current = menu?.find(({ link }) => matching.was(link) === marked.link);
    if (!menu || current?.route !== marked.route) return [];

    const alike = menu.filter(({ look }) => look === current.look);
    const stray = alike.find((each) => !leadsHere(each));
    // A link to the same place, or to a page nearer to this one, may have taken the mark over.
    if (!stray || menu.some((each) => leadsHere(each) && !alike.includes(each))) return [];
    const isLost = alike.length > menu.length / 2;
    // Where marks are new, the usual slip is that every path starts with the home page's.
    if (isPlain && (isLost || !isHome(stray.route))) return [];
    const holder = after.parent(current.item);
    // A bar that slides from item to item stands beside them.
    const hasNewBar = after
      .subtree(after.parent(holder))
      .some((at) => matching.was(at) < 0 && !after.children(at).length && isMark(after, at));
    // A class of its own may still give it a mark that the tree does not have.
    const [own, others] = [current, stray].map((each) => ruledClassesOf(after, each));
    const isSure = edit.readsAddress && own === others && !hasNewBar && !edit.writesPseudoElement;
    const node = isLost ? current.link : stray.link;
    return [
      {
        kind: 'distorted',
        node,
        box: after.shown(holder),
        subject: current.route,
        group: 'current link',
        ...sureIf(isSure),
        who: `The link ${quote(after.node(node).name ?? '', 40)}`,
        what: isLost
          ? 'leads to the open page, and no longer stands out from its neighbours'
          : 'is now marked as the open page too',
      },
    ];
  });
}

const bare = (route: string): string => route.replace(/\/$/, '');
const isHome = (route: string): boolean => /^[/#!]*$/.test(route);

const isAlone = ({ look }: Entry, menu: Entry[]): boolean =>
  menu.filter((each) => each.look === look).length === 1;

const ruledClassesOf = (layout: Layout, { link, item }: Entry): string =>
  layout
    .pathFrom(link, layout.parent(item))
    .flatMap((at) => classesOf(layout.node(at)))
    .filter((name) => !layout.tree.classes?.ruleless.includes(name))
    .sort()
    .join();

const isMark = (layout: Layout, at: number): boolean =>
  !layout.node(at).text && isPainted(layout.style(at)) && area(layout.shown(at)) > 0;

/** The rows of links that have an item each in one holder. */
function menusOf(layout: Layout): Entry[][] {
  const links = (layout.tree.controls ?? []).filter(
    ({ node, route }) => route && layout.node(node).name && area(layout.shown(node)) > 0,
  );
  const entries = links.flatMap(({ node: link, route }, at): Entry[] => {
    const neighbours = [links[at - 1], links[at + 1]].flatMap((each) => each?.node ?? []);
    const item = layout
      .ancestry(link)
      .take(DEEPEST)
      .find((up) => neighbours.some((other) => layout.holds(layout.parent(up), other)));
    return item === undefined ? [] : [{ link, item, route: route!, look: lookOf(layout, item) }];
  });
  const menus = Map.groupBy(entries, ({ item }) => layout.parent(item));
  return [...menus.values()].filter(({ length }) => length >= FEWEST_ITEMS);
}

/** Items differ in their icons and counters anyway, so only the way down to their first words counts. */
function lookOf(layout: Layout, item: number): string {
  const words = layout.find(item, ({ text }) => !!text) ?? item;
  const way = layout.pathFrom(words, layout.parent(item));
  const marks = [...layout.subtree(item)].filter((at) => isMark(layout, at) && !way.includes(at));
  const styles = way.map((at) => {
    const style = layout.style(at);
    const border = hasBorder(style) ? style['border-color'] : '';
    return [MARKS.map((name) => style[name]), border, layout.node(at).overlays?.length];
  });
  return [styles, marks.length].join();
}
