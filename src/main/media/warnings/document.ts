import type { MediaWarning } from '../../../shared/measurement.ts';
import type { Pages } from '../../imaging/media.ts';
import { listed } from '../words.ts';

/** From this length it may be a book, which leaves the page before each chapter blank. */
const BOOK_PAGES = 12;
/** Fewer blank pages may all be on the left by chance. */
const HABIT = 3;

export function documentWarnings({ count, blank, faults }: Pages): MediaWarning[] {
  if (blank.length === count) {
    const text = `${count === 1 ? 'its only page is' : 'every page is'} blank`;
    const advice = 'was it saved before anything was drawn, or after the figure was closed?';
    return [{ code: 'blank_pages', text, advice }];
  }
  const onTheLeft = blank.filter((page) => page % 2 === 0);
  // The back of a title page is blank by custom.
  const isHabit = onTheLeft[0] === 2 || onTheLeft.length >= HABIT;
  const isBook = count >= BOOK_PAGES && blank.length < count / 4 && isHabit;
  const unwanted = blank.filter((page) => !isBook || !onTheLeft.includes(page));
  if (unwanted.length === 0) return faults;
  const pages = listed(unwanted.map(String), 8);
  const text = unwanted.length === 1 ? `page ${pages} is blank` : `pages ${pages} are blank`;
  return [{ code: 'blank_pages', text }, ...faults];
}
