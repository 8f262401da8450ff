import type { Box } from '../../../../shared/signals.ts';
import type { ChangeKind } from '../../../../shared/verdicts.ts';
import { union } from '../../boxes.ts';
import type { Element } from './elements.ts';
import type { Offset } from './likeness.ts';

/** One change, in pixels, before any text is read. */
export interface Finding {
  kind: ChangeKind;
  /** Where it was and where it is. What was added has only `after`; what was removed, `before`. */
  before?: Box;
  after?: Box;
  /** The elements that make it up, in each frame. */
  was: Element[];
  now: Element[];
  offset?: Offset;
  /** Its parts went about that far, not exactly. */
  isRough?: boolean;
  colours?: number[];
  /** For a move, what it pushed off the bottom of the screen. */
  hidden?: Element[];
}

export const findingOf = (kind: ChangeKind, was: Element[], now: Element[]): Finding => ({
  kind,
  before: was.length > 0 ? union(was) : undefined,
  after: now.length > 0 ? union(now) : undefined,
  was,
  now,
});

/** Several findings as one, which takes its kind and colours from the first. */
export function combine(parts: Finding[]): Finding {
  const boxOn = (side: 'before' | 'after') => {
    const boxes = parts.flatMap((part) => part[side] ?? []);
    return boxes.length > 0 ? union(boxes) : undefined;
  };
  const was = parts.flatMap((part) => part.was);
  const now = parts.flatMap((part) => part.now);
  return { ...parts[0]!, before: boxOn('before'), after: boxOn('after'), was, now };
}

/** Where to show it: in the after frame, unless it is gone. */
export const placeOf = (finding: Finding): Box => (finding.after ?? finding.before)!;

export const placesOf = ({ before, after }: Finding): Box[] =>
  [before, after].flatMap((box) => box ?? []);

/** Whether it is made of lines alone. */
export const isDivider = ({ was, now }: Finding): boolean =>
  was.length + now.length > 0 && [...was, ...now].every(({ type }) => type === 'divider');
