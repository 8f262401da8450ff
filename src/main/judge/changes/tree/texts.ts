// Words that became other words.
import { count, quote } from '../../../../shared/text.ts';
import { type Outline, ownText } from '../../page/outline.ts';
import { stepOf } from '../../page/selector.ts';
import { lineOf, sentenceOf } from '../../page/sentences.ts';
import { listOf } from '../../words.ts';
import { excerptsOf } from './excerpt.ts';
import { type Finding, type IsVisible, type Part, subjectOfParts } from './finding.ts';
import type { Matching } from './matching.ts';

const LONGEST_QUOTE = 70;
const MOST_PLACES = 2;

/** From this many changed elements of one kind, such as a column's cells, one stands for all. */
const MANY = 4;

/** An element whose words differ. Either side may have none. */
export interface Rewording extends Required<Part> {
  from: string;
  to: string;
}

export interface Rewordings {
  all: Rewording[];
  /** On each side, the links and stressed words that were read as part of a sentence. */
  inline: { before: Set<number>; after: Set<number> };
}

/** The paired elements whose words differ, each read as a whole sentence. */
export function findRewordings(matching: Matching): Rewordings {
  const { before, after } = matching;
  const inline = { before: new Set<number>(), after: new Set<number>() };
  const all: Rewording[] = [];
  for (const [was, now] of matching.pairs()) {
    if (matching.haveSameContent(was, now) || inline.after.has(now)) continue;
    const own = [ownText(before.node(was)) ?? '', ownText(after.node(now)) ?? ''] as const;
    if (!own[0] && !own[1]) continue;
    const [olds, news] = [sentenceOf(before, was), sentenceOf(after, now)];
    const lines = [lineOf(before, olds), lineOf(after, news)] as const;
    // Text that lies beyond the frame has no rows to read.
    const isSentence = olds.length + news.length > 2 && lines[0] !== '' && lines[1] !== '';
    if (isSentence) {
      for (const at of olds.slice(1)) inline.before.add(at);
      for (const at of news.slice(1)) inline.after.add(at);
    }
    const [from, to] = isSentence ? lines : own;
    if (from === to) continue;
    const [old, fresh] = isSentence ? [olds, news] : [[was], [now]];
    all.push({
      was,
      now,
      from,
      to,
      before: textBoxOf(before, old),
      after: textBoxOf(after, fresh),
    });
  }
  return { all, inline };
}

export function describeTexts(
  matching: Matching,
  rewordings: Rewording[],
  isVisible: IsVisible,
): Finding[] {
  const seen = rewordings.filter((one) => one.from && one.to && isVisible(one));
  const repeats = [...Map.groupBy(seen, ({ from, to }) => `${from}\n${to}`).values()];
  const kinds = Map.groupBy(repeats, ([first]) => stepOf(matching.after.node(first!.now)));
  return [...kinds.values()].flatMap((alike) => {
    if (alike.length < MANY) return alike.map(describeRepeats);
    const parts = alike.flat();
    const example = describeRepeats([parts[0]!]);
    const others = subjectOfParts(matching, parts.slice(1)).replace(/^\d+(?= )/, '$& more');
    return [{ ...example, parts, text: `${example.text.slice(0, -1)}, and ${others} changed.` }];
  });
}

/** One text that became another, in one place or in several. */
function describeRepeats(parts: Rewording[]): Finding {
  const excerpts = excerptsOf(parts[0]!.from, parts[0]!.to);
  const told = excerpts.slice(0, MOST_PLACES);
  const clauses = told.map(([from, to]) => became(from, to));
  if (excerpts.length > told.length) {
    clauses.push(`${count(excerpts.length - told.length, 'more phrase')} changed`);
  }
  const [text_before, text_after] = [0, 1].map((side) => told.map((pair) => pair[side]).join(' '));
  const times = parts.length > 1 ? ` (${parts.length} times)` : '';
  return { kind: 'text', parts, text: `${listOf(clauses)}${times}.`, text_before, text_after };
}

export const became = (from: string, to: string): string =>
  `${quote(from, LONGEST_QUOTE)} became ${quote(to, LONGEST_QUOTE)}`;

/** A field's text has no rows of its own. */
const textBoxOf = (page: Outline, elements: number[]) =>
  page.runsOf(elements).length > 0 ? page.ink(elements) : page.shown(elements[0]!);
