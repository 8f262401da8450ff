import type { Change } from '../../../../shared/check.ts';
import type { Box } from '../../../../shared/signals.ts';
import { nameOfAll } from '../../page/names.ts';
import type { Matching } from './matching.ts';

/** One element that changed, and what shows of it, on the sides that it is on. */
export interface Part {
  was?: number;
  now?: number;
  before?: Box;
  after?: Box;
}

/** Something that an edit did, to one element or to several alike. */
export interface Finding extends Omit<Change, 'region' | 'region_before' | 'parts' | 'count'> {
  text: string;
  parts: Part[];
}

/** Whether a difference between the trees can be seen in the frames. */
export type IsVisible = (part: Part) => boolean;

export const partOf = ({ before, after }: Matching, was: number, now: number): Required<Part> => ({
  was,
  before: before.shown(was),
  now,
  after: after.shown(now),
});

/** The name of the elements that some parts are, after the edit. */
export const subjectOfParts = ({ after }: Matching, parts: Array<{ now: number }>): string =>
  nameOfAll(
    after,
    parts.map(({ now }) => now),
  );
