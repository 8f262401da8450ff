// Things that are no longer themselves: out of shape, out of size, in the wrong font.
import { count, plain, quote } from '../../../../shared/text.ts';
import { area } from '../../boxes.ts';
import { familyOf } from '../../changes/tree/resized.ts';
import { LARGEST_ICON } from '../../page/looks.ts';
import { fileOf } from '../../page/names.ts';
import { type Edited, whoIs } from '../edited.ts';
import { type Finding, NEAR_MISS, sureIf } from '../finding.ts';
import { coloursIn, isPlain } from '../ink.ts';
import type { Layout, NodeTest } from '../layout.ts';

/** A face is plainly wrong when its picture is out of ratio by this share. */
const STRETCHED = 0.3;
/** An icon has blown up when it is so many times its size, and in CSS pixels this large. */
const BLOWN_UP = { times: 4, size: 128 };
/** A column is too narrow when its text takes so many times the rows, at so few ems to a row. */
const SQUEEZED = { times: 2.5, rows: 5, ems: 6 };
/** The share of a page's letters that makes a font the page's own. */
const MUCH_TEXT = 0.25;
/** What the browser gives a page that names no font. Nobody writes it without a fallback. */
const BROWSER_FONT = /^"?Times(?: New Roman)?"?$/;

export function findStretchedImages(layout: Layout): Finding[] {
  return layout.nodes.flatMap(({ stretch, src = '', box, muted }, node): Finding[] => {
    // An ornament, such as a wave under a banner, may be made to stretch.
    if (!stretch || muted) return [];
    const severity = (Math.max(stretch, 1 / stretch) - 1) / STRETCHED;
    const shown = layout.shown(node);
    if (severity < NEAR_MISS || isPlain(coloursIn(layout.pixels, shown))) return [];
    const file = fileOf(src);
    return [
      {
        kind: 'distorted',
        node,
        box: shown,
        subject: src.replace(/^\w+:\/\/[^/]*/, ''),
        group: `stretched ${layout.label(node)}`,
        severity,
        warns: true,
        needsDetail: true,
        who: file ? `The image ${plain(file, 60)}` : 'An image',
        what: `is drawn ${Math.max(stretch, 1 / stretch).toFixed(1)} times too ${stretch > 1 ? 'wide' : 'tall'}`,
        why: `it is ${layout.px(box.w)} by ${layout.px(box.h)}, with object-fit: fill`,
      },
    ];
  });
}

export const findDistorted = (edited: Edited): Finding[] => [
  ...findBlownUpIcons(edited),
  ...findSqueezedText(edited),
  ...findFallbackFont(edited),
];

function findBlownUpIcons({ before, after, matching }: Edited): Finding[] {
  const { scale } = after.tree;
  return [...matching.pairs()].flatMap(([was, now]): Finding[] => {
    const [old, node] = [before.node(was), after.node(now)];
    if (!/^(?:img|svg)$/.test(node.tag) || fileOf(old.src) !== fileOf(node.src)) return [];
    const [from, to] = [Math.min(old.box.w, old.box.h), Math.min(node.box.w, node.box.h)];
    const isSmall = from <= 1.5 * LARGEST_ICON * scale && area(before.shown(was)) > 0;
    if (!isSmall || to < BLOWN_UP.times * from || to < BLOWN_UP.size * scale) return [];
    const { width, height } = after.style(now);
    // A size in pixels was asked for.
    if (
      /px$/.test(width) ||
      /px$/.test(height) ||
      isPlain(coloursIn(after.pixels, after.shown(now)))
    )
      return [];
    const hadSize = before.declarations(was, 'width', 'height', 'max-width', 'max-height');
    return [
      {
        kind: 'distorted',
        node: now,
        box: after.shown(now),
        subject: `${now}`,
        group: `blown up ${after.label(now)}`,
        // A thumbnail may be meant to fill its new card.
        ...sureIf(width === 'auto' && height === 'auto'),
        who: whoIs(matching.after, now),
        what: `grew from ${before.px(old.box.w)} to ${after.px(node.box.w)} wide`,
        why: hadSize ? `it had ${hadSize}, and now has width: ${width}` : undefined,
      },
    ];
  });
}

const isCell: NodeTest = ({ role = '' }) => /cell$|header$/.test(role);

/** Prose that now has a word or so to a line. */
function findSqueezedText({ before, after, matching }: Edited): Finding[] {
  const [olds, news] = [before, after].map(({ tree }) =>
    Map.groupBy(tree.runs, ({ node }) => node),
  );
  return [...news!].flatMap(([now, runs]): Finding[] => {
    const was = matching.was(now);
    const { text, box } = after.node(now);
    if (runs.length < SQUEEZED.rows || !text || before.nodes[was]?.text !== text) return [];
    const rows = new Set(runs.map((run) => Math.round(run.box.y))).size;
    const had = new Set(olds!.get(was)?.map((run) => Math.round(run.box.y))).size;
    const em = parseFloat(after.style(now)['font-size']) * after.tree.scale;
    const length = runs.reduce((sum, run) => sum + run.box.w, 0) / rows / em;
    const isSqueezed = rows >= SQUEEZED.rows && had > 0 && rows >= SQUEEZED.times * had;
    if (!isSqueezed || length > SQUEEZED.ems || area(after.shown(now)) === 0) return [];
    const narrowed = after.pathFrom(now).findLast((at) => {
      const old = before.nodes[matching.was(at)];
      return old !== undefined && after.node(at).box.w < old.box.w / 2;
    });
    const culprit = narrowed ?? now;
    const styles = after.declarations(culprit, 'width', 'max-width');
    return [
      {
        kind: 'distorted',
        node: now,
        box: after.shown(now),
        subject: text,
        group: `squeezed ${culprit}`,
        // One more column makes any table tight on a phone.
        ...sureIf(!after.isIn(now, isCell) && box.w < before.node(was).box.w / 2),
        who: quote(text, 40),
        what: `is squeezed onto ${count(rows, 'line')}, from ${had}`,
        why: `${after.label(culprit)} ${styles ? `has ${styles}` : `is ${after.px(after.node(culprit).box.w)} wide`}`,
      },
    ];
  });
}

/** Text that has the browser's own font, or asks for a web font that no longer loads. */
function findFallbackFont({ before, after, matching, edit }: Edited): Finding[] {
  const lost = before.tree.fonts?.filter((font) => after.tree.fonts?.includes(font) === false);
  const lettersOf = (pairs: Array<[number, number]>) =>
    pairs.reduce((sum, [, now]) => sum + after.node(now).text!.length, 0);
  const texts = [...matching.pairs()].filter(([, now]) => after.node(now).text);
  const fallen = texts.filter(([was, now]) => {
    const [from, to] = [before.style(was)['font-family'], after.style(now)['font-family']];
    return BROWSER_FONT.test(to)
      ? !BROWSER_FONT.test(familyOf(from))
      : lost?.includes(familyOf(to));
  });
  if (fallen.length === 0 || lettersOf(fallen) < MUCH_TEXT * lettersOf(texts)) return [];
  const [was, now] = fallen[0]!;
  const [from, to] = [before.style(was)['font-family'], after.style(now)['font-family']];
  const isBrowsers = BROWSER_FONT.test(to);
  if (isBrowsers && edit?.types(familyOf(to))) return [];
  return [
    {
      kind: 'distorted',
      box: after.tree.viewport,
      subject: 'font',
      group: 'font',
      // A font from another host may only have been slow.
      ...sureIf(isBrowsers),
      who: 'The text',
      what: `has fallen back to ${isBrowsers ? "the browser's own font" : 'another font'}`,
      why: `${quote(familyOf(from), 40)} ${isBrowsers ? 'is no longer its font-family' : 'no longer loads'}`,
    },
  ];
}
