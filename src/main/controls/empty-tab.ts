// A tab that sets one key while its panel waits for another, and so only empties the page.
import type { Click } from '../../shared/controls.ts';
import { quote } from '../../shared/text.ts';
import type { Subject } from '../check/subject.ts';
import type { ControlFault } from '../judge/dead-control.ts';
import { readSmall } from '../system/files.ts';
import { plainWords } from '../tracing/written-markup.ts';
import type { Choice } from './choose.ts';
import { wordsOf } from './page-controls.ts';

/** A key in quotes, with the sign before it if it is compared. */
const KEY = /([=!]==?\s*)?(["'])([\w -]{3,40})\2/g;

/** A filter only hides things too, so the code has to bear the slip out. */
export async function findEmptyTab(
  { turnLines }: Subject,
  { control }: Choice,
  now?: Click,
): Promise<ControlFault | undefined> {
  if (!now?.effects.length || now.effects.some(({ kind }) => kind !== 'hides')) return undefined;
  const label = plainWords(wordsOf(control.element) ?? '');
  for (const [file, { added }] of await turnLines) {
    const code = readSmall(file);
    const keys = Map.groupBy(code.matchAll(KEY), ([, , , key]) => key!);
    const keysThat = (areCompared: boolean) =>
      [...keys].flatMap(([key, uses]) =>
        uses.every(([, sign]) => !!sign === areCompared) ? key : [],
      );
    const own = keysThat(false).filter(
      (key) => control.calls?.includes(key) === true || plainWords(key) === label,
    );
    for (const awaited of keysThat(true)) {
      const set = own.find((key) => areAlike(key, awaited, code));
      if (set && [set, awaited].some((key) => added.includes(key)))
        return {
          what: `shows nothing, since it sets ${quote(set)} and the code looks for ${quote(awaited)}`,
          isSure: true,
        };
    }
  }
  return undefined;
}

/** As a singular and its plural are, or two spellings of a name that `code` does not even out. */
function areAlike(one: string, other: string, code: string): boolean {
  const [a, b] = [plainWords(one), plainWords(other)];
  if (one[0] !== other[0]) return a === b && !/(?:Lower|Upper)Case/.test(code);
  return Math.abs(a.length - b.length) <= 2 && (a.startsWith(b) || b.startsWith(a));
}
