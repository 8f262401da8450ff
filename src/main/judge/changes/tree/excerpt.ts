// The words that differ between two texts, with just enough around them to be found.
import { diffArrays } from 'diff';

/** A label or a title is quoted whole. */
const SHORT_TEXT = 48;
/** The words kept on each side of a difference. */
const CONTEXT = 2;
/** Past this many changed words a text was rewritten, and only its ends are compared. */
const MOST_EDITS = 60;

/** Words with their spaces, and the single letters of scripts that have no spaces. */
const WORDS = /[\u0e00-\u0eff\u3000-\u9fff]\s*|[^\s\u0e00-\u0eff\u3000-\u9fff]+\s*/g;

/** For each place where two texts differ, what stood there and what does now. */
export function excerptsOf(was: string, now: string): Array<[string, string]> {
  if (Math.max(was.length, now.length) <= SHORT_TEXT) return [[was, now]];
  const wordsOf = (text: string): string[] => `${text} `.match(WORDS) ?? [];
  const [olds, news] = [wordsOf(was), wordsOf(now)];
  return placesOf(olds, news).map(({ from, to }) => [
    around(olds, from[0], to[0]),
    around(news, from[1], to[1]),
  ]);
}

/** Where a difference starts and ends, as a count of old words and of new ones. */
interface Place {
  from: [number, number];
  to: [number, number];
}

function placesOf(olds: string[], news: string[]): Place[] {
  const runs = diffArrays(olds, news, { maxEditLength: MOST_EDITS });
  if (!runs) {
    const start = Math.max(
      0,
      olds.findIndex((word, at) => word !== news[at]),
    );
    return [{ from: [start, start], to: [olds.length, news.length] }];
  }
  const places: Place[] = [];
  let at: [number, number] = [0, 0];
  for (const { added, removed, count } of runs) {
    const from = at;
    at = [at[0] + (added ? 0 : count), at[1] + (removed ? 0 : count)];
    if (!added && !removed) continue;
    const last = places.at(-1);
    if (last && from[0] - last.to[0] <= 2 * CONTEXT) last.to = at;
    else places.push({ from, to: at });
  }
  return places;
}

function around(words: string[], from: number, to: number): string {
  const [start, end] = [Math.max(0, from - CONTEXT), to + CONTEXT];
  const text = words.slice(start, end).join('').trim();
  return `${start > 0 ? '…' : ''}${text}${end < words.length ? '…' : ''}`;
}
