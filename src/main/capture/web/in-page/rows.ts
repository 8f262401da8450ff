// Which rows of a list a click took away or switched.
import { builtIn } from './built-in.ts';

/** Shorter words turn up in any row by chance. */
const SHORTEST_PHRASE = 5;

/** An ancestor of a control as the click began. */
export interface Holder {
  element: Element;
  words: string;
  /** How many elements it holds. */
  size: number;
  /** Its parent, and how many children that has. */
  list: Element | null;
  length?: number;
  /** The words of each row in `list` that has a control like this one. */
  rows: string[];
  /** That control in each of them, with its state. */
  likes: Array<[Element, string]>;
}

export const ancestorsOf = ({ parentElement: up }: Element, most: number): Element[] =>
  up && most > 0 ? [up, ...ancestorsOf(up, most - 1)] : [];

const wordsOf = (element: Element): string => element.textContent.replace(/\s+/g, ' ');

function stateOf(control: Element): string {
  const { checked, ariaChecked, ariaPressed, ariaExpanded } = control as HTMLInputElement;
  return [wordsOf(control), checked, ariaChecked, ariaPressed, ariaExpanded].join();
}

export function asHolder(element: Element, control: Element): Holder {
  const list = element.parentElement;
  const isLike = (each: Element) =>
    each.getAttribute('class') === control.getAttribute('class') &&
    wordsOf(each) === wordsOf(control);
  const rows = [...(list ? builtIn(list, 'children') : [])].flatMap((row) => {
    const like = [...row.querySelectorAll(control.localName)].find(isLike);
    return like ? { row, like } : [];
  });
  return {
    element,
    words: wordsOf(element),
    size: element.querySelectorAll('*').length,
    list,
    length: list?.childElementCount,
    rows: rows.map(({ row }) => wordsOf(row)),
    likes: rows.map(({ like }) => [like, stateOf(like)]),
  };
}

/** How many rows have a control that went the same way as this one, if all did. */
export function rowsSwitched(holders: Holder[], control: Element): number | undefined {
  const { list, rows, likes = [] } = holders.find((each) => each.rows.length > 1) ?? {};
  // One eye may be meant to show all of a form's passwords, and a vote to close all choices.
  if (list?.querySelector('input:not([type=checkbox], [type=hidden])')) return undefined;
  // A checkbox may be the one that selects all, and a rating's stars have no words of their own.
  if (control.matches(':disabled, input, [role=checkbox]') || new Set(rows).size < 2)
    return undefined;
  const isSwitched = ([like, state]: [Element, string]) =>
    like.isConnected && stateOf(like) !== state && stateOf(like) === stateOf(control);
  return likes.length > 1 && likes.every(isSwitched) ? likes.length : undefined;
}

/** A list that is keyed by position keeps the row's element, and gives it the next row's words. */
export function hasTakenOwnRow(holders: Holder[], hidden: string[]): boolean {
  const gone = hidden.flatMap((phrase) => phrase.split(' '));
  const had = (words: string) => gone.filter((each) => words.includes(each)).length;
  const row = holders.find(({ words }) => had(words) > gone.length / 2);
  if (!row) return false;
  const { element, words, size } = row;
  return (
    !element.checkVisibility({ opacityProperty: true }) ||
    (wordsOf(element) !== words && element.querySelectorAll('*').length === size)
  );
}

/** The words of the one row that has left a control's list, if its own and all others are as they were. */
export function otherRowTaken(holders: Holder[], control: Element): string | undefined {
  const { list, rows, words, length } = holders.find((each) => each.rows.length > 1) ?? {};
  if (!list?.isConnected || list.childElementCount !== length! - 1) return undefined;
  const left = [...builtIn(list, 'children')].map(wordsOf);
  const lost = rows!.filter((each) => !left.includes(each));
  return lost.length === 1 && lost[0] !== words
    ? lost[0]!.replace(wordsOf(control), '').trim()
    : undefined;
}

/** Whose words a click brought up outside the control's list: its own row's, or those of another. */
export function rowShown(holders: Holder[], control: Element, phrases: Array<[Element, string]>) {
  const { list, rows = [], words } = holders.find((each) => each.rows.length > 1) ?? {};
  if (!list?.isConnected || !control.isConnected) return undefined;
  const told = phrases.flatMap(([element, phrase]) => {
    if (phrase.length < SHORTEST_PHRASE || list.contains(element)) return [];
    const [row, other] = rows.filter((each) => each.includes(phrase));
    return row === undefined || other !== undefined ? [] : { row, phrase };
  });
  if (told.some(({ row }) => row === words)) return { isOwn: true };
  const isOneRow = new Set(told.map(({ row }) => row)).size === 1;
  return isOneRow ? { isOwn: false, words: told[0]!.phrase } : undefined;
}
