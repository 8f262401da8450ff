// Text that an edit made unreadable. Pixels do not say what is disabled or faint on purpose, so only
// what no design asks for counts.
import { quote } from '../../../../shared/text.ts';
import { toRegion } from '../../boxes.ts';
import { type Colour, commonest, distance, green, hex, luma, red } from '../../colour.ts';
import {
  coloursIn,
  contrast,
  OTHER_HUE,
  PLAIN_GROUND,
  READABLE,
  SAME_COLOUR,
} from '../../defects/ink.ts';
import type { Judgement, Screen } from '../../types.ts';
import { wordsOf } from '../../words.ts';
import type { Pair } from './align.ts';
import { type Element, isWordy } from './elements.ts';
import { readMark } from './names.ts';

/** Disabled labels go down to about 1.4, and thin strokes measure a little lower than they are. */
const LOST = 1.25;
/** WCAG's ratio overrates two colours that are both darker than this. */
const DARK = 100;
/** Each costs two readings, and a page that has more has one cause. */
const MOST_READ = 6;

/** The marks that were readable and are not, from pairs of what stands in one place. */
export function findLostMarks(pairs: Pair[], after: Screen): Pair[] {
  const isOnPlainGround = ({ now }: Pair) =>
    commonest(coloursIn(after.pixels, now)).share >= PLAIN_GROUND;
  return pairs.filter(
    (pair) =>
      pair.was.type === 'mark' && isWordy(pair.was) && isLost(pair) && isOnPlainGround(pair),
  );
}

/** One defect for each pair of colours. Only what reads as the same words in both frames is text. */
export async function findUnreadableText(lost: Pair[], before: Screen, after: Screen) {
  const found: Array<{ text: string; now: Element }> = [];
  for (const { was, now } of lost.toSorted((a, b) => b.now.h - a.now.h).slice(0, MOST_READ)) {
    const text = (await readMark(before, was)).join(' ');
    const isSameText =
      Math.abs(was.w - now.w) <= 2 ||
      wordsOf((await readMark(after, now)).join(' ')).join() === wordsOf(text).join();
    if (/\p{L}{3}/u.test(text) && isSameText) found.push({ text, now });
  }
  const byColours = Map.groupBy(found, ({ now }) => `${hex(now.ink)} on ${hex(now.paper)}`);
  return [...byColours].map(([colours, [first, ...others]]): Judgement['defects'][number] => {
    const { text, now } = first!;
    const subject = others.length > 0 ? `${quote(text)} and more text` : quote(text);
    const ratio = contrast(now.ink, now.paper).toFixed(1);
    return {
      kind: 'invisible',
      text: `${subject} can hardly be told from its background: it is now ${colours}, a contrast of ${ratio}:1.`,
      region: toRegion(now, after.pixels),
      selector: null,
      new: true,
    };
  });
}

function isLost({ was, now }: Pair): boolean {
  const ratio = contrast(now.ink, now.paper);
  if (contrast(was.ink, was.paper) < READABLE || ratio >= READABLE) return false;
  if (ratio < LOST) return !differInHue(now.ink, now.paper);
  // Disabled text fades towards its ground. It does not come out on the other side of it, as text
  // does when only one of its two colours follows a new theme.
  const isLighter = ({ ink, paper }: Element) => luma(ink) > luma(paper);
  const keptOne =
    Math.min(distance(was.ink, now.ink), distance(was.paper, now.paper)) < SAME_COLOUR;
  return (
    keptOne && isLighter(was) !== isLighter(now) && Math.max(luma(now.ink), luma(now.paper)) < DARK
  );
}

/** A pale green on a strong one is not another hue. */
function differInHue(a: Colour, b: Colour): boolean {
  const [p, q] = [red(a) - green(a), red(b) - green(b)];
  const leanOneWay = p * q > 0 && Math.min(Math.abs(p), Math.abs(q)) > OTHER_HUE / 2;
  return Math.abs(p - q) >= OTHER_HUE && !leanOneWay;
}
