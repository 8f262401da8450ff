import type { ChangeKind } from '../../src/shared/verdicts.ts';
import { ACCENTS, ACTIONS, ICONS, NOUNS, scenery } from './parts.ts';
import type { Random } from './random.ts';

/** What is done to one element of a page. */
export interface Edit {
  name: string;
  kind: ChangeKind;
  /** The elements to choose from. */
  selector: string;
  /** Styles for the before shot only, and for the after shot only. */
  styleBefore?: string;
  style?: string;
  /** Each of these gives two values, so that one surely differs from what the element has. */
  text?: string[];
  path?: string[];
  /** Changes one digit. */
  digit?: boolean;
}

const HIDDEN = 'display:none';

const EDITS: ((random: Random) => Edit)[] = [
  () => ({ name: 'remove a button', kind: 'removed', selector: 'button', style: HIDDEN }),
  () => ({ name: 'remove an item', kind: 'removed', selector: '.item', style: HIDDEN }),
  () => ({ name: 'hide a button', kind: 'removed', selector: 'button', style: 'opacity:0' }),
  () => ({ name: 'add a button', kind: 'added', selector: 'button', styleBefore: HIDDEN }),
  () => ({ name: 'add an item', kind: 'added', selector: '.item', styleBefore: HIDDEN }),
  (r) => ({ name: 'reword', kind: 'text', selector: '.words', text: r.some(NOUNS, 2) }),
  (r) => ({ name: 'relabel', kind: 'text', selector: 'button', text: r.some(ACTIONS, 2) }),
  () => ({ name: 'change a digit', kind: 'text', selector: '.number', digit: true }),
  (r) => ({
    name: 'recolour a button',
    kind: 'recoloured',
    selector: 'button:not(.quiet)',
    style: `background:${r.pick(['#dc2626', '#475569', '#0891b2'])}`,
  }),
  (r) => ({
    name: 'recolour text',
    kind: 'recoloured',
    selector: '.words',
    style: `color:${r.pick(ACCENTS)}`,
  }),
  (r) => ({
    name: 'tint a surface',
    kind: 'recoloured',
    selector: '.card, .bar, body',
    style: `background:light-dark(${r.pick(['#fef3c7,#33290f', '#e9e9e9,#2a2a2a'])})`,
  }),
  (r) => ({
    name: 'add a margin',
    kind: 'moved',
    selector: '.block',
    style: `margin-top:${r.int(6, 48)}px`,
  }),
  (r) => ({
    name: 'nudge',
    kind: 'moved',
    selector: 'button, .number',
    style: `position:relative;left:${r.pick([-6, -3, 4, 8])}px;top:${r.int(-4, 4)}px`,
  }),
  (r) => ({ name: 'swap an icon', kind: 'changed', selector: '.icon', path: r.some(ICONS, 2) }),
  (r) => ({
    name: 'swap a picture',
    kind: 'changed',
    selector: '.picture',
    style: `background:${scenery(r)}`,
  }),
  (r) => ({
    name: 'restyle text',
    kind: 'changed',
    selector: 'span.words, div.words, h2.words',
    style: r.pick(['font-style:italic', 'letter-spacing:1px']),
  }),
];

/** The edits take turns, so that every kind is as common in any run of seeds. */
export const editFor = (turn: number, random: Random): Edit => EDITS[turn % EDITS.length](random);
