// Edits of the kinds that agents make, and what a person would say of each.
import { expect } from 'vitest';
import type { ChangeKind } from '../../../../../shared/verdicts.ts';

/** Keeps a page from being blank. */
export const FRAME = '<style>p, h2 { margin: 6px 0 }</style><header>Coast Rail</header>';

const STOPS = ['Harbour', 'Old town', 'Salt flats'];
const each = (item: (stop: string, at: number) => string, stops = STOPS) =>
  stops.map(item).join('');
const css = (rules: string, body: string) => `<style>${rules}</style>${body}`;

const CARDS = css(
  '.card { display: inline-block; margin: 4px; padding: 8px; border: 1px solid #999; border-radius: 4px }',
  each((stop) => `<div class=card><b>${stop}</b><br>Daily</div>`),
);
const SECTIONS = css(
  'h2 { font-size: 20px; margin: .3em 0 }',
  each((stop) => `<h2>${stop}</h2><p>Trains call at ${stop}</p>`),
);
const rows = (stops: string[]) =>
  `<table>${each((stop) => `<tr><td>${stop}<td><button>Edit</button>`, stops)}</table>`;
const fares = (sign: string, hasZone = true) =>
  `<table><tr><th>Stop${hasZone ? '<th>Zone' : ''}<th>Fare</tr>${each((stop, at) => `<tr><td>${stop}${hasZone ? `<td>Z${at}` : ''}<td>${sign}${at + 4}`, [...STOPS, 'Cape'])}</table>`;
const links = (stops: string[]) => `<nav>${each((stop) => `<a href=#>${stop}</a> `, stops)}</nav>`;
const prose = (pier: string) =>
  `<p>The night train leaves from the ${pier} pier and calls at every station on the coast.</p>`;
const canvas = (colour: string) =>
  `<canvas id=plot width=90 height=60></canvas><script>{ const pen = plot.getContext('2d'); pen.fillStyle = '${colour}'; pen.fillRect(9, 9, 50, 40) }</script>`;
const shadow = (words: string) =>
  `<x-fare></x-fare><script>document.querySelector('x-fare').attachShadow({ mode: 'open' }).innerHTML = '<p>${words}</p>'</script>`;
const BAR = `${each((stop) => `<p>Calls at ${stop}</p>`.repeat(3))}<footer style="position: fixed; inset: auto 0 0; height: 70px; background: #234"></footer>`;
const BUTTONS =
  '<button style="display: block">Save</button><button style="display: block">Cancel</button>';

/** By name: before, after, the kind of the first change, and the reason. */
// prettier-ignore
export const EDITS: Record<string, [string, string, ChangeKind, string]> = {
  'larger headings, which move all the rest': [SECTIONS, `${SECTIONS}<style>h2 { font-size: 26px }</style>`, 'changed', '3 headings went from 20 px to 26 px.'],
  'rounder cards': [CARDS, `${CARDS}<style>.card { border-radius: 12px }</style>`, 'changed', '3 cards: corner radius 4 px to 12 px.'],
  'two styles at once': [CARDS, `${CARDS}<style>.card { padding: 8px 16px; border-width: 2px }</style>`, 'changed', '3 cards: border 1 px to 2 px, side padding 8 px to 16 px.'],
  'a colour that is inherited': [CARDS, css('body { color: #246 }', CARDS), 'recoloured', 'The page: text colour #000000 to #224466.'],
  'a root size that everything follows': [css('p { font-size: 1rem; padding: 1rem }', prose('north')), css('html { font-size: 20px } p { font-size: 1rem; padding: 1rem }', prose('north')), 'changed', 'The page: text size 16 px to 20 px.'],
  'a brand colour in two roles': [css('a { color: #14589c } button { border: 0; background: #14589c }', `${links(STOPS)}<button>Go</button>`), css('a { color: #0d9488 } button { border: 0; background: #0d9488 }', `${links(STOPS)}<button>Go</button>`), 'recoloured', '3 links and a button: colour #14589c to #0d9488.'],
  'a margin that moves a button': ['<button>Pay</button>', '<button style="margin-left: 40px">Pay</button>', 'moved', 'Button "Pay" moved right 40 px (left margin 0 to 40 px).'],
  'a style that does not show, beside one that does': ['<p>Nine</p><p style="border-color: red">Noon</p>', '<h2>Times</h2><p>Nine</p><p style="border-color: blue; z-index: 3">Noon</p>', 'added', expect.stringMatching(/^Added heading "Times"\. The content from "Nine" on moved down \d+ px\.$/)],
  'one word of a paragraph': [prose('north'), prose('south'), 'text', '"…from the north pier and…" became "…from the south pier and…".'],
  'a number in a sentence': ['<p>Total <b>42.00</b> today</p>', '<p>Total <b>47.00</b> today</p>', 'text', '"Total 42.00 today" became "Total 47.00 today".'],
  'a sentence in a script without spaces': [`<p>${'夜行列車は'.repeat(6)}北の桟橋から${'出発します'.repeat(5)}</p>`, `<p>${'夜行列車は'.repeat(6)}南の桟橋から${'出発します'.repeat(5)}X</p>`, 'text', expect.stringContaining('"…車は北の桟…" became "…車は南の桟…"')],
  'a word made bold': [prose('north'), prose('<b>north</b>'), 'changed', '"north": weight regular to bold.'],
  'every cell of a column': [fares('$'), fares('£'), 'text', '"$4" became "£4", and 3 more cells changed.'],
  'a placeholder': ['<input placeholder=Email>', '<input placeholder="Work email">', 'text', '"Email" became "Work email".'],
  'text in a shadow root': [shadow('Fare 18'), shadow('Fare 21'), 'text', '"Fare 18" became "Fare 21".'],
  'a list emptied': [rows(STOPS), rows([]), 'removed', 'Removed 3 rows: "Harbour", "Old town" and "Salt flats".'],
  'the last of rows that look alike': [rows(STOPS), rows(STOPS.slice(0, 2)), 'removed', expect.stringMatching(/^Removed row "Salt flats"\./)],
  'a column': [fares('$'), fares('$', false), 'removed', expect.stringMatching(/^Removed the column "Zone"\./)],
  'a button that is hidden': [BUTTONS, `${BUTTONS}<style>button + button { display: none !important }</style>`, 'removed', 'Removed button "Cancel" (now hidden).'],
  'a row that pushes others under a fixed bar': [BAR, `<p style="line-height: 30px">Storm warning</p>${BAR}`, 'added', 'Added paragraph "Storm warning". The content from "Calls at Harbour" on moved down 36 px.'],
  'a link among links': [links(STOPS), links([...STOPS, 'Cape']), 'added', 'Added link "Cape".'],
  'another tag for the same words': ['<p>Night trains</p>', '<h2 style="font-size: 16px">Night trains</h2>', 'changed', 'Heading "Night trains": weight regular to bold.'],
  'a paragraph split in two': ['<p>Leaves at nine. Arrives at noon.</p>', '<ul><li>Leaves at nine.<li>Arrives at noon.</ul>', 'changed', expect.not.stringContaining('Removed')],
  'a card round what was there': [prose('north'), `<div style="border: 1px solid">${prose('north')}</div>`, 'added', expect.stringMatching(/^Added a box around "The night train/)],
  'a flex row round what was there': [BUTTONS, `<div class=actions style="display: flex">${BUTTONS}</div>`, 'moved', '2 buttons moved into a new div.actions (display flex).'],
  'another order': [links(STOPS), links([STOPS[2], STOPS[0], STOPS[1]]), 'moved', expect.stringMatching(/^Link "Salt flats" now comes before "Harbour"\./)],
  'a line of text put first, with its divider': ['<main><h2>Times</h2><p>Nine</p><p>Noon</p><p>Storm warning</p><hr></main>', '<main><p>Storm warning</p><hr><h2>Times</h2><p>Nine</p><p>Noon</p></main>', 'moved', expect.stringMatching(/^Paragraph "Storm warning" now comes before "Times"\./)],
  'a move whose style is not read': ['<div style="display: flex; height: 80px"><p>Nine</p></div>', '<div style="display: flex; height: 80px"><p style="align-self: end">Nine</p></div>', 'moved', expect.stringMatching(/^Paragraph "Nine" moved down \d+ px\.$/)],
  'a button that is disabled': ['<button>Pay</button>', '<button disabled>Pay</button>', 'changed', 'Button "Pay" is now disabled.'],
  'a dialog of plain boxes': ['<p>Nine</p>', '<p>Nine</p><div style="position: fixed; inset: 0; background: #0007"><div style="margin: 60px; background: #fff"><h3>Cancel the trip?</h3><button>Yes</button></div></div>', 'added', 'Added dialog "Cancel the trip?".'],
  'a modal dialog and its backdrop': ['<p>Nine</p>', '<p>Nine</p><dialog id=ask>Cancel the trip?</dialog><script>ask.showModal()</script>', 'added', 'Added dialog "Cancel the trip?".'],
  'a menu of plain boxes': ['<p>Nine</p>', '<p>Nine</p><div style="position: absolute; background: #fff; box-shadow: 0 2px 6px #888"><div>Rename</div><div>Archive</div></div>', 'added', 'Added popup "Rename".'],
  'a button in a paragraph of its own': ['<p>Nine</p>', '<p>Nine</p><p><button>Pay</button></p>', 'added', 'Added button "Pay".'],
  'a badge, and the anchor that it needs': ['<button>Inbox</button>', '<button style="position: relative">Inbox<b style="position: absolute; top: -6px; right: -6px; background: #fc0">3</b></button>', 'added', 'Added "3".'],
  'an ellipsis': [prose('north'), css('p { overflow: hidden; white-space: nowrap; text-overflow: ellipsis }', prose('north')), 'changed', expect.stringMatching(/^Paragraph "The night .*": now cut with an ellipsis\.$/)],
  'a drawing that grew': ['<svg width=15 viewBox="0 0 2 2"><circle r=2 /></svg>', '<svg width=120 viewBox="0 0 2 2"><circle r=2 /></svg>', 'changed', expect.stringMatching(/^The drawing .*grew from 15 px to 120 px wide\.$/)],
  'a canvas': [canvas('red'), canvas('blue'), 'changed', 'Canvas #plot looks different.'],
  'a canvas that also slid': [`<div>${canvas('red')}</div>`, `<div style="height: 30px">Sales</div><div>${canvas('blue')}</div>`, 'added', expect.stringMatching(/^Added "Sales"\. Canvas #plot looks different\./)],
  'a pseudo-element': ['<button style="width: 90px">Next</button>', css('button::after { content: ""; position: absolute; width: 9px; height: 9px; background: red }', '<button style="width: 90px">Next</button>'), 'changed', 'Button "Next" looks different.'],
};
