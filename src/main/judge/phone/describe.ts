// Says what changed between two phone screens that have trees.
import { quote } from '../../../shared/text.ts';
import { asOneChange, type Description } from '../changes/description.ts';
import { describeChanges } from '../changes/pixels/index.ts';
import { describeTrees } from '../changes/tree/index.ts';
import type { Difference } from '../diff/index.ts';
import type { Judgement } from '../types.ts';
import { listOf } from '../words.ts';
import { type PhoneScreen, withExactText } from './exact-text.ts';
import { type Move, moveBetween, wordsOn } from './places.ts';

const MOST_QUOTES = 4;
const LONGEST_QUOTE = 50;

export async function describePhone(
  before: PhoneScreen,
  after: PhoneScreen,
  difference: Difference,
): Promise<Description & Partial<Pick<Judgement, 'defects' | 'isElsewhere'>>> {
  const move = moveBetween(before.tree, after.tree);
  if (move) {
    const reason = describeMove(move, wordsOn(before.tree), wordsOn(after.tree));
    return { ...asOneChange(difference.changed.bounds(), after.pixels, reason), isElsewhere: true };
  }
  const described = describeTrees(before, after, difference);
  if (!described.changes.some(({ kind }) => kind === 'recoloured' || kind === 'changed'))
    return described;
  // The tree has no colours, so only the pixels can tell that text became unreadable.
  const byPixels = await describeChanges(withExactText(before), withExactText(after), difference);
  return { ...described, defects: byPixels.defects ?? [] };
}

function describeMove(move: Move, was: string[], now: string[]): string {
  const own = (words: string[], other: string[]) => {
    const only = words.filter((text) => !other.includes(text));
    const quotes = only.slice(0, MOST_QUOTES).map((text) => quote(text, LONGEST_QUOTE));
    return (
      listOf(only.length > MOST_QUOTES ? [...quotes, 'more'] : quotes) || 'no words of its own'
    );
  };
  if (move === 'opened') return `A dialog or a menu has opened, with ${own(now, [])}.`;
  if (move === 'closed') return `A dialog or a menu has closed, which had ${own(was, [])}.`;
  return `Nearly all the words differ, so this may be another screen. It had ${own(was, now)}. It has ${own(now, was)}.`;
}
