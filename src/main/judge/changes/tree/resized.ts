// Causes that no style of the element tells: a picture in another size, and text in another font.
import { quote } from '../../../../shared/text.ts';
import { area, spanOf } from '../../boxes.ts';
import { listOf, sentence } from '../../words.ts';
import { type Finding, type IsVisible, partOf, subjectOfParts } from './finding.ts';
import type { Matching } from './matching.ts';

/** A picture that follows its column changes by less. */
const RESIZED = 1.5;

/** Pictures that grew or shrank, where no finding in `told` is about them or what holds them. */
export function describeResized(
  matching: Matching,
  told: Finding[],
  isVisible: IsVisible,
): Finding[] {
  const { before, after } = matching;
  const named = new Set(told.flatMap(({ parts }) => parts.map(({ now }) => now)));
  const resized = [...matching.pairs()].flatMap(([was, now]) => {
    const [old, node] = [before.node(was), after.node(now)];
    if (!/^(?:img|svg|video)$/.test(node.tag) || area(old.box) * area(node.box) === 0) return [];
    const [from, to] = [old.box.w, node.box.w].map((w) => Math.round(w / after.tree.scale));
    if (Math.max(from! / to!, to! / from!) < RESIZED) return [];
    const part = partOf(matching, was, now);
    if (after.ancestry(now).some((at) => named.has(at)) || !isVisible(part)) return [];
    return { ...part, told: `${to! > from! ? 'grew' : 'shrank'} from ${from} px to ${to} px wide` };
  });
  return [...Map.groupBy(resized, ({ told }) => told)].map(([words, parts]) => ({
    kind: 'changed',
    parts,
    text: sentence(`${subjectOfParts(matching, parts)} ${words}`),
  }));
}

/** Text whose styles are as they were, and whose web font has come or gone. */
export function describeFonts(matching: Matching, isVisible: IsVisible): Finding[] {
  const { before, after } = matching;
  const [olds, news] = [before.tree.fonts, after.tree.fonts];
  if (!olds || !news) return [];
  const ways = [
    ['is no longer drawn in', olds.filter((font) => !news.includes(font))],
    ['is now drawn in', news.filter((font) => !olds.includes(font))],
  ] as const;
  return ways.flatMap(([verb, fonts]): Finding[] => {
    if (fonts.length === 0) return [];
    const asks = (now: number) => familyOf(after.style(now)['font-family']);
    const parts = [...matching.pairs()]
      .filter(
        ([was, now]) =>
          after.node(now).text &&
          fonts.includes(asks(now)) &&
          asks(now) === familyOf(before.style(was)['font-family']),
      )
      .map(([was, now]) => ({ now, before: before.ink([was]), after: after.ink([now]) }));
    if (!parts.some(isVisible)) return [];
    const names = [...new Set(parts.map(({ now }) => quote(asks(now), 40)))];
    const whole = {
      before: spanOf(parts.map((one) => one.before)),
      after: spanOf(parts.map((one) => one.after)),
    };
    return [
      { kind: 'changed', parts: [whole], text: `The text ${verb} the font ${listOf(names)}.` },
    ];
  });
}

export const familyOf = (fonts: string): string => fonts.split(',')[0]!.replaceAll('"', '');
