// What a control did when it was clicked.
import { z } from 'zod';
import type { CodePlace } from './origins.ts';

export const Effect = z.object({
  /** `opens` is for what lies outside the page, such as a window, a download or an alert. */
  kind: z.enum(['throws', 'shows', 'hides', 'sends', 'goes', 'opens', 'changes']),
  /** What follows the control's name, as in `shows "Your cart"` or `sends POST /orders`. */
  text: z.string(),
});
export type Effect = z.infer<typeof Effect>;

/** All that a field, a select, a checkbox or a tab does when no code listens to it. */
export const TAKES_INPUT: Effect = { kind: 'changes', text: 'takes the input' };

/**
 * How a control compares with what it was. `new` had no before. `broken` still works, but what it
 * shows has a fault.
 */
export const CONTROL_OUTCOMES = ['same', 'changed', 'new', 'dead', 'throws', 'broken'] as const;
export type ControlOutcome = (typeof CONTROL_OUTCOMES)[number];

export const isControlFault = (outcome: ControlOutcome): boolean =>
  outcome === 'dead' || outcome === 'throws' || outcome === 'broken';

/** How a drawn control is wired, as far as its markup tells. */
export interface ControlFacts {
  /** An index into the tree's `nodes`. */
  node: number;
  /** Differs when its attributes, handlers or form's fields do, or when an id or a global that it names comes or goes. */
  digest: number;
  /** The ids, classes, data attributes and handlers by which a script may know it. */
  names: string[];
  /** Some of the names in the code of the handlers that a framework has given it. */
  calls?: string[];
  /** Where Vue or Svelte was told to draw the components round it, the nearest first. */
  drawnFor?: CodePlace[];
  /** The React components that wrote it, by name, where React tells no place. */
  owners?: string[];
  /** Some of the options that a select could be changed to. */
  options?: string[];
  /** A digest of where it sends its form. */
  submits?: number;
  /** It is typed into, and not clicked. */
  isField?: true;
  /** It says that it opens a part of the page. */
  opens?: true;
  /** It is an ordinary link, which is never clicked. With a `route`, to a page of the same site. */
  isLink?: true;
  route?: string;
  /** The part of that route's page to which it leads, such as `#fares`. */
  fragment?: string;
  /** What its address has in the place of a value, such as `undefined`, or `?=` if it lacks a name. */
  junk?: string;
  /** The element to which the browser itself would take its click. */
  target?: { id: string; isMissing: boolean };
  /** It names an element of its own row by this id, which an earlier row's has too. */
  sharedId?: string;
}

export interface Field {
  /** Empty if no form would send it. */
  name: string;
  /** Its id, label or placeholder. */
  label: string;
  isHidden: boolean;
  isSent?: boolean;
}

/** The name of a hidden field by which a server knows that a form is its own. */
export const TOKEN_FIELD = /token|csrf|xsrf|nonce/i;

/** How a form was sent. */
export interface Submission {
  /** A script took it over, or else the browser sent it with this method. */
  by: 'script' | 'get' | 'post';
  /** Whether its markup names a method, and an address. */
  hasMethod: boolean;
  hasAction: boolean;
  /** A framework has given it a handler. */
  hasHandler: boolean;
  /** It goes to the page's own server. */
  isOwn: boolean;
  /** The names of its hidden fields. */
  hidden: string[];
  /** The name of a field for a file, which the form's encoding cannot carry. */
  lostFile?: string;
}

/** What the click that ended a view's steps did. */
export interface Click {
  /** The control's name, and its ARIA states as it was clicked. Lost if the page was left. */
  name: string;
  state?: string;
  effects: Effect[];
  /** Some code ran, though perhaps to no effect that can be named. */
  hasStirred: boolean;
  /** It tried to scroll the page, and gave no other sign that code ran. */
  onlyScrolls?: true;
  /** It is a field that is drawn anew as it is typed into, so the next key goes nowhere. */
  losesFocus?: true;
  /** It is a field that held no more after it was typed into. */
  dropsText?: true;
  submission?: Submission;
  /** The method and address of its first request that was no GET. */
  write?: string;
  /** It asked a question with `confirm`, to which Glance said no. */
  isDeclined?: true;
  /** It is a button with no `type`, which sent a form that has a submit button of its own. */
  submitsByDefault?: true;
  /** It is a field, and this other one of its form took the text, too or in its place. */
  echo?: { name: string; selector: string };
  /** It is a submit button that stands outside its form, in which no other has that type. */
  lacksForm?: true;
  /** What it took off the page held the control itself, as its row does. */
  takesOwnRow?: true;
  /** The words of a row that it took out of its list, while its own stayed. */
  otherRow?: string;
  /** Outside its list, it brought up words of its own row, or else these of one other row. */
  showsOwnRow?: true;
  showsOtherRow?: string;
  /** It switched its like in each row of its list along with itself. This is how many there are. */
  switchedRows?: number;
  /** It loaded a page, or had a router go to another path. */
  leavesPage?: true;
  thrown: string[];
  /** What the page had thrown before the click. */
  thrownEarlier: string[];
  /** The first words that came, and that went. */
  shown: string[];
  hidden: string[];
  /** The page's fields, if a request was sent. */
  fields: Field[];
  /** Digests of the page before the click, and of the elements that it brought or altered. */
  start?: number;
  result?: number;
}

/** Whether a click left no sign that any code had run. */
export const didNothing = (click?: Click): boolean =>
  click?.effects.length === 0 && !click.hasStirred;
