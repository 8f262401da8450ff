// An edit inside something that is closed: a dialog, a menu, a tab.
import { plain } from '../../../shared/text.ts';
import type { HiddenPart } from '../../../shared/tree.ts';
import { excerptsOf } from '../changes/tree/excerpt.ts';
import type { Matching } from '../changes/tree/matching.ts';
import { became } from '../changes/tree/texts.ts';
import type { Outline } from '../page/outline.ts';
import { type Cause, checkWith, newDigests, stepOn, withStep } from './cause.ts';

const PLACES: Record<HiddenPart['kind'], string> = {
  dialog: 'a closed dialog',
  menu: 'a closed menu',
  details: 'a collapsed section',
  tab: 'a tab that is not selected',
  other: 'a hidden element',
};

export function findCauseInClosedPart({ before, after }: Matching): Cause | undefined {
  const [olds, news] = [before.tree.hidden, after.tree.hidden];
  const changed = newDigests(olds, news);
  const part = changed.find((one) => openingOf(after, one)) ?? changed[0];
  if (!part) return undefined;
  const old = newDigests(news, olds).find(({ selector }) => selector === part.selector);
  const [from, to] = [onlyIn(old?.texts ?? [], part.texts), onlyIn(part.texts, old?.texts ?? [])];
  return describeClosed(after, part, from && to ? `: ${became(...excerptsOf(from, to)[0]!)}` : '');
}

export function describeClosed(page: Outline, part: HiddenPart, detail = ''): Cause {
  const step = openingOf(page, part);
  const advice = checkWith(step ? withStep(step) : 'the steps that open it, such as "click NAME"');
  const text = `The edit is in ${PLACES[part.kind]} (${plain(part.selector, 60)})${detail}.`;
  return { text, advice, isVague: !step && part.kind !== 'dialog' };
}

/** The step that would show a hidden part. */
function openingOf(page: Outline, part: HiddenPart): string | undefined {
  const index = page.tree.hidden.indexOf(part);
  // A menu that the pointer opens has a link for a title, which a click would follow.
  const hovered = page.tree.idleRules
    .filter(({ state, hidden, media }) => state === 'hover' && hidden === index && !media)
    .flatMap(({ nodes }) => nodes)
    .find((at) => page.holds(at, part.parent));
  if (hovered !== undefined) return stepOn(page, 'hover', hovered);
  const opener = part.opener ?? likelyOpener(page, part);
  return opener === undefined ? undefined : stepOn(page, 'click', opener);
}

/** A script leaves no trace of what it opens, but "Book" opens the dialog "Book a seat". */
function likelyOpener(
  page: Outline,
  { kind, texts: [title = ''] }: HiddenPart,
): number | undefined {
  if (kind !== 'dialog') return undefined;
  const start = `${title.toLowerCase()} `;
  const buttons = [...page.nodes.keys()].filter((at) => {
    const { role, name } = page.node(at);
    return role === 'button' && name && start.startsWith(`${name.toLowerCase()} `);
  });
  return buttons.length === 1 ? buttons[0] : undefined;
}

const onlyIn = (texts: string[], others: string[]) => {
  const known = new Set(others);
  return texts.find((text) => !known.has(text));
};
