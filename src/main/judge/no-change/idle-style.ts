// An edit to a style that waits for something: the pointer, the focus, another width or theme.
import { plain } from '../../../shared/text.ts';
import type { IdleRule } from '../../../shared/tree.ts';
import type { Matching } from '../changes/tree/matching.ts';
import { nameOf } from '../page/names.ts';
import type { Outline } from '../page/outline.ts';
import { type Cause, checkWith, newDigests, stepOn, withStep } from './cause.ts';
import { describeClosed } from './closed.ts';

/** The usual windows, of which the advice takes the first that a media query admits. */
const VIEWPORTS = [
  [390, 844],
  [768, 1024],
  [1024, 768],
  [1280, 800],
  [1920, 1080],
] as const;
const PIXELS_TO_AN_EM = 16;

export function findCauseInIdleStyle(matching: Matching): Cause | undefined {
  const { before, after } = matching;
  const [olds, news] = [before.tree.idleRules, after.tree.idleRules];
  const suspects = [
    ...newDigests(olds, news).map((rule) => ({ page: after, rule, nodes: rule.nodes })),
    ...newlyApplied(matching).map((applied) => ({ page: after, ...applied })),
    ...newDigests(news, olds).map((rule) => ({ page: before, rule, nodes: rule.nodes })),
  ];
  return suspects
    .values()
    .map(({ page, rule, nodes }) =>
      describeRule(page, rule, nodes.find((at) => page.node(at).name) ?? nodes[0]),
    )
    .find(Boolean);
}

/** Rules that were there before, for elements that have just been given their utility class. */
function newlyApplied(matching: Matching) {
  const { before, after } = matching;
  const olds = new Map(before.tree.idleRules.map(({ digest, nodes }) => [digest, nodes]));
  return after.tree.idleRules.flatMap((rule) => {
    const nodes = rule.nodes.filter((now) => {
      const was = matching.was(now);
      const isReclassed = was >= 0 && before.node(was).classes !== after.node(now).classes;
      return isReclassed && !olds.get(rule.digest)?.includes(was);
    });
    return nodes.length > 0 ? [{ rule, nodes }] : [];
  });
}

function describeRule(
  page: Outline,
  { state, media, hidden }: IdleRule,
  at?: number,
): Cause | undefined {
  const settings = media ? settingsFor(media) : [];
  if (media && settings.length === 0) return undefined;
  const where = media ? ` under @media ${plain(media, 80)}` : '';
  if (state && at !== undefined) {
    // A click would work a button, and gives it no focus ring.
    const isField = page.node(at).role === 'textbox';
    const step =
      state === 'hover' || isField
        ? stepOn(page, isField && state === 'focus' ? 'click' : 'hover', at)
        : undefined;
    const advice = checkWith(
      ...settings,
      step ? withStep(step) : 'the step "press Tab", as often as it takes to reach it',
    );
    return { text: `The edit is to a ${state} style of ${nameOf(page, at)}${where}.`, advice };
  }
  if (media) return { text: `The edit is to a style${where}.`, advice: checkWith(...settings) };
  return hidden === undefined ? undefined : describeClosed(page, page.tree.hidden[hidden]!);
}

/** The arguments of a check under which a media query holds, as far as there are any. */
function settingsFor(media: string): string[] {
  if (/\bprint\b/.test(media)) return [];
  const scheme = /prefers-color-scheme: (dark|light)/.exec(media)?.[1];
  const viewport = viewportFor(media);
  return [viewport && `viewport "${viewport}"`, scheme && `scheme "${scheme}"`].flatMap(
    (one) => one ?? [],
  );
}

function viewportFor(media: string): string | undefined {
  const bounds = (pattern: RegExp) =>
    [...media.matchAll(pattern)].map(
      ([, size, unit]) => Number(size) * (unit === 'px' ? 1 : PIXELS_TO_AN_EM),
    );
  const lower = [
    ...bounds(/(?:min-width:|width >=?) ([\d.]+)(px|r?em)/g),
    ...bounds(/([\d.]+)(px|r?em) <=? width/g),
  ];
  const upper = bounds(/(?:max-width:|width <=?) ([\d.]+)(px|r?em)/g);
  if (lower.length + upper.length === 0 || /\bnot\b/.test(media)) return undefined;
  const [least, most] = [Math.max(0, ...lower), Math.min(...upper)];
  const usual = VIEWPORTS.find(([width]) => width > least && width < most);
  const between = most === Infinity ? least + 1 : least === 0 ? most - 1 : (least + most) / 2;
  return (usual ?? [Math.round(between), 800]).join('x');
}
