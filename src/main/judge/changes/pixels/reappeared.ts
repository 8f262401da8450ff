import { wordsOf } from '../../words.ts';
import type { NamedFinding } from './names.ts';

/** So many words inside a longer text are the same text. "Cancel" is not "Cancel order". */
const TELLING_WORDS = 3;

/**
 * Text that wraps anew or is redrawn at a fraction of a pixel no longer matches its old shape, and
 * so looks removed in one place and added in another. Its words show that it is still there.
 */
export function withoutReappeared(changes: NamedFinding[]): NamedFinding[] {
  const isElsewhere = (change: NamedFinding, side: 'textBefore' | 'textAfter') => (text: string) =>
    changes.some(
      (other) =>
        ['removed', 'added', 'text'].includes(other.kind) &&
        // Two numbers that each became the next are two changes of text.
        other.kind !== change.kind &&
        other[side].some((there) => isSameText(text, there)),
    );

  return changes.flatMap((change): NamedFinding[] => {
    const { kind, textBefore, textAfter } = change;
    if (!['removed', 'added', 'text'].includes(kind)) return [change];
    const gone = textBefore.filter((text) => !isElsewhere(change, 'textAfter')(text));
    const fresh = textAfter.filter((text) => !isElsewhere(change, 'textBefore')(text));
    if (gone.length === textBefore.length && fresh.length === textAfter.length) return [change];
    const rest = { ...change, textBefore: gone, textAfter: fresh };
    if (gone.length > 0 && fresh.length > 0) return [rest];
    if (gone.length > 0) return [{ ...rest, kind: 'removed', after: undefined }];
    if (fresh.length > 0) return [{ ...rest, kind: 'added', before: undefined }];
    return kind === 'removed'
      ? []
      : [{ ...change, kind: 'changed', before: undefined, textBefore: [] }];
  });
}

function isSameText(a: string, b: string): boolean {
  const [short, long] = [wordsOf(a), wordsOf(b)].sort((p, q) => p.length - q.length);
  const isWhole = short!.length === long!.length || short!.length >= TELLING_WORDS;
  return (
    a === b ||
    (short!.length > 0 && isWhole && ` ${long!.join(' ')} `.includes(` ${short!.join(' ')} `))
  );
}
