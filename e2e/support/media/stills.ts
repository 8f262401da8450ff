// Stills and PDFs with and without the faults that take full detail to see. None needs ffmpeg.
import { createHash } from 'node:crypto';
import sharp from 'sharp';
import { card, sparse, words } from './artwork.ts';
import { drawn, type Maker, written } from './makers.ts';

type Case = [name: string, make: Maker, codes: string[]];

const OPEN = '<svg xmlns="http://www.w3.org/2000/svg" font-family="sans-serif" font-size="14"';
const STEPS = [0, 1, 2, 3, 4];
const FRAME = '<path d="M80 50H580V420H80Z" fill="none" stroke="#000"/>';
const PANEL = '<path d="M80 50H580V420H80Z" fill="#e5ecf6"/>';
const LINE = '<path d="M100 380 250 150 400 300 560 90" fill="none" stroke="#1f77b4"/>';
const LEGEND = `<path d="M470 65H565V110H470Z" fill="none" stroke="#ccc"/><path d="M478 88h25" stroke="#1f77b4"/>${words('north', '#000', 14, 512, 92)}`;
const HEADLINE =
  'Ship your next product faster than you ever thought was possible with our new platform';

const grid = (ink: string) =>
  STEPS.slice(1)
    .map((at) => `<path d="M80 ${420 - at * 80}H580M${80 + at * 110} 50V420" stroke="${ink}"/>`)
    .join('');

/** A figure with a scale on both axes. `label` draws one label of the lower axis. */
function plot(body: string, label = (x: number) => `<text x="${x - 10}" y="438">0.5</text>`) {
  const scales = STEPS.map(
    (at) => `<text x="50" y="${425 - at * 80}">0.5</text>${label(80 + at * 110)}`,
  );
  return `${OPEN} width="640" height="480"><path d="M0 0H640V480H0Z" fill="#fff"/>${body}${scales.join('')}</svg>`;
}

const rotated = (x: number) =>
  `<text transform="translate(${x + 5} 428) rotate(-90)" text-anchor="end">Millimetres MMMMM</text>`;

/** Three lines, the last of which stands on `y`. */
const paragraph = (size: number, y: number) =>
  sparse(
    '#123',
    ['Ship your next product', 'faster than you ever', 'thought was possible']
      .map((line, at) => words(line, '#fff', size, 160, y - (2 - at) * 1.25 * size))
      .join(''),
  );

const bytesOf = (length: number) => createHash('shake256', { outputLength: length }).digest();

const noise =
  (side: number, channels: 1 | 3, shownAt = side): Maker =>
  ({ at }, name) =>
    sharp(bytesOf(side * side * channels), { raw: { width: side, height: side, channels } })
      .resize(shownAt)
      .toFile(at(name));

const pasted = (paper: string, x: number, y: number) =>
  sparse(
    paper,
    `<g transform="translate(${x} ${y})"><path d="M0 0H960V540H0Z" fill="#b97"/><circle cx="300" cy="300" r="150" fill="#357"/></g>`,
  );

/** In it, `#` is the square that ReportLab draws for a character that the font lacks. */
const line = (text: string, x: number, y: number, { size = 24, mode = 0 } = {}) =>
  `BT ${mode} Tr /F ${size} Tf ${x} ${y} Td (${text.replaceAll('#', `) Tj /Z ${size} Tf (n) Tj /F ${size} Tf (`)}) Tj ET`;
const BODY = line('Results', 72, 700);

/** A PDF whose pages say these things, or are drawn by them if they begin with `BT`. Readers rebuild the index that it lacks. */
export function pdf(...pages: string[]): string {
  const objects = pages.map((text, at) => {
    const stream = !text || text.startsWith('BT') ? text : line(text, 72, 700);
    return `${10 + 2 * at} 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R/Z 4 0 R>>>>/Contents ${11 + 2 * at} 0 R>> endobj
${11 + 2 * at} 0 obj <</Length ${stream.length}>> stream\n${stream}\nendstream endobj`;
  });
  return `%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, at) => `${10 + 2 * at} 0 R`).join(' ')}]>> endobj
3 0 obj <</Type/Font/Subtype/Type1/BaseFont/Helvetica>> endobj
4 0 obj <</Type/Font/Subtype/Type1/BaseFont/ZapfDingbats>> endobj
${objects.join('\n')}
trailer <</Root 1 0 R>>\n%%EOF\n`;
}

export const STILLS: Case[] = [
  ['empty-plot.png', drawn(plot(FRAME)), ['empty_plot']],
  ['empty-panel.jpg', drawn(plot(PANEL + grid('#fff'))), ['empty_plot']],
  ['only-grid-and-legend.svg', written(plot(grid('#bbb') + FRAME + LEGEND)), ['empty_plot']],
  ['line-plot.png', drawn(plot(FRAME + LINE)), []],
  ['one-point.png', drawn(plot(`${PANEL + grid('#fff')}<circle cx="300" cy="180" r="3"/>`)), []],
  ['black-levels.png', drawn(plot(FRAME + grid('#000'))), []],
  ['text-field.png', drawn(sparse('#fff', FRAME + words('Notes', '#000', 20, 15, 70))), []],
  ['cut-labels.png', drawn(plot(FRAME + LINE, rotated)), ['cut_text']],
  ['long-headline.png', drawn(sparse('#123', words(HEADLINE, '#fff', 80, 160))), ['cut_text']],
  ['long-headline.svg', written(card(HEADLINE, '#fff', '#111')), ['cut_text']],
  ['one-line-too-many.png', drawn(paragraph(80, 1100)), ['cut_text']],
  ['above-the-top.png', drawn(paragraph(80, 220)), ['cut_text']],
  ['low-paragraph.png', drawn(paragraph(80, 1050)), []],
  ['scrolled-page.png', drawn(paragraph(20, 1085)), []],
  ['headline.png', drawn(sparse('#123', words(HEADLINE.slice(0, 29), '#fff', 80, 160))), []],
  [
    'dashes-to-the-edge.png',
    drawn(
      sparse(
        '#123',
        '<path d="M200 500H2000" stroke="#fff" stroke-width="30" stroke-dasharray="30 9"/>',
      ),
    ),
    [],
  ],
  [
    'error-page.png',
    drawn(
      sparse(
        '#fff',
        words('Internal Server Error', '#000', 40, 12, 60) +
          words('The server was unable to complete your request.', '#000', 20, 12, 110),
      ),
    ),
    ['error_page'],
  ],
  ['noise.jpg', noise(300, 1), ['noise']],
  ['coarse-noise.png', noise(64, 3, 512), ['noise']],
  ['coarse-grain.png', noise(64, 1, 512), []],
  ['in-corner.png', drawn(pasted('#888', 0, 0)), ['in_corner']],
  ['boxed.jpg', drawn(pasted('#000', 480, 270)), ['boxed']],
  ['on-a-mat.png', drawn(pasted('#fff', 480, 270)), []],
  ['inline.svg', written(card('Hello').replace(/xmlns="\S+"/, '')), ['no_namespace']],
  ['ampersand.svg', written(card('R&D')), ['undecodable']],
  ['blank.pdf', written(pdf('')), ['blank_pages']],
  ['blank-last-page.pdf', written(pdf('One', 'Two', '')), ['blank_pages']],
  ['report.pdf', written(pdf('One', 'Two')), []],
  [
    'blank-page-10.pdf',
    written(pdf(...Array<string>(14).fill('Text').with(9, ''))),
    ['blank_pages'],
  ],
  ['book.pdf', written(pdf('Title', '', ...Array<string>(12).fill('Text'))), []],
  [
    'runs-off-the-foot.pdf',
    written(pdf('One', `${BODY} ${line('Last item', 72, -8)}`)),
    ['cut_text'],
  ],
  [
    'runs-off-the-side.pdf',
    written(pdf('One', line('See the appendices', 440, 700))),
    ['cut_text'],
  ],
  [
    'turned-and-cut.pdf',
    written(pdf('One', line('Last item', 72, -8)).replaceAll('/MediaBox', '/Rotate 90/MediaBox')),
    ['cut_text'],
  ],
  ['parked-words.pdf', written(pdf('One', `${BODY} ${line('Next step', 2072, 700)}`)), []],
  [
    'invisible-text.pdf',
    written(pdf('One', `${BODY} ${line('Scanned', 72, -8, { mode: 3 })}`)),
    [],
  ],
  ['bleeding-title.pdf', written(pdf('One', line('2031', 300, 500, { size: 200 }))), []],
  ['black-squares.pdf', written(pdf('Dear ####', 'Two')), ['missing_glyphs']],
  ['subscript.pdf', written(pdf('One', 'H#O', '')), ['blank_pages', 'missing_glyphs']],
  ['square-bullets.pdf', written(pdf('# One # Two', '#Three')), []],
  ['half.pdf', written(pdf('One').slice(0, 40)), ['undecodable']],
];
