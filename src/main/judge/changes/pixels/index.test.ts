import { expect, test } from 'vitest';
import { judge } from '../../index.ts';
import { Canvas, judgePages } from '../../testing/canvas.ts';

const FRUIT = ['Apples', 'Blackberries', 'Cherry jam', 'Dates in a box', 'Elderflower tea'];

/** Rows 80 px apart, each with the same "Edit" beside it. */
function list(names: string[], canvas = new Canvas().write('Your basket', 40, 30)): Canvas {
  for (const [row, name] of names.entries()) {
    canvas.write(name, 40, 100 + 80 * row).write('Edit', 380, 100 + 80 * row);
  }
  return canvas;
}

test('removals come first, and a text that changed while it slid is still found', async () => {
  const before = list(FRUIT).write('Total 42.00', 200, 460);
  const after = list(FRUIT.toSpliced(1, 1)).write('Total 47.00', 200, 380);
  const { reason, changes } = await judgePages(before, after);
  expect(reason).toBe(
    'Removed "Blackberries" and "Edit". "Total 42.00" became "Total 47.00". ' +
      'The content from "Cherry jam" on moved up 80 px.',
  );
  expect(changes.at(-1)).toMatchObject({ kind: 'moved', distance: { dx: 0, dy: -80 } });
});

test('each removed button keeps its own name', async () => {
  const before = list(FRUIT).button('Cancel', 40, 520).button('Place order', 220, 520);
  expect((await judgePages(before, list(FRUIT))).reason).toBe(
    'Removed "Cancel". Removed "Place order".',
  );
});

test('a removed button is named first, and repeats are told once', async () => {
  const before = list(FRUIT).button('Place order', 40, 520);
  const after = new Canvas().write('Your basket', 40, 30);
  FRUIT.forEach((name, row) => after.write(name, 40, 100 + 80 * row));
  expect((await judgePages(before, after)).reason).toBe(
    'Removed "Place order". Removed "Edit" (5 times).',
  );
});

test('a button that gives way to plain text is removed', async () => {
  const before = list(FRUIT).button('Place order', 40, 520);
  const after = list(FRUIT).write('Thank you so much', 64, 533);
  expect((await judgePages(before, after)).reason).toBe(
    'Removed "Place order". Added "Thank you so much".',
  );
});

test('dividers that are inset, or go with their row, are not called removed', async () => {
  const ruled = (names: string[], x = 0) => {
    const canvas = list(names);
    names.forEach((_, row) =>
      canvas.fill({ x, y: 146 + 80 * row, w: 480 - 2 * x, h: 3 }, '#cccccc'),
    );
    return canvas;
  };
  expect((await judgePages(ruled(FRUIT), ruled(FRUIT, 16))).reason).not.toMatch(/Removed|Added/);
  expect((await judgePages(ruled(FRUIT), ruled(FRUIT.slice(1)))).reason).not.toContain('line');
  expect((await judgePages(ruled(FRUIT), list(FRUIT))).reason).toMatch(/^Removed a line/);
});

test('a recoloured button gives both colours', async () => {
  const [before, after] = ['#2563eb', '#15803d'].map((c) => list(FRUIT).button('Pay', 40, 520, c));
  expect((await judgePages(before, after)).changes).toMatchObject([
    { kind: 'recoloured', text_after: 'Pay', colour_before: '#2563eb', colour_after: '#15803d' },
  ]);
});

test('a new background is one change, not one for each text on it', async () => {
  const on = (colour: string) => list(FRUIT, new Canvas(480, 640, colour));
  expect((await judgePages(on('#ffffff'), on('#f5f5f5'))).reason).toBe(
    'The background went from #ffffff to #f5f5f5.',
  );
});

test('what is pushed off the screen is named, but not called removed', async () => {
  const names = [...FRUIT, 'Figs', 'Green grapes'];
  const { reason, changes } = await judgePages(list(names), list(['Acorn squash soup', ...names]));
  expect(changes.map(({ kind }) => kind)).toEqual(['added', 'moved']);
  expect(reason).toContain('moved down 80 px, pushing "Green grapes"');
});

test('a dialog is added, and what it covers is not removed', async () => {
  const after = list(FRUIT, new Canvas(480, 640, '#888888'))
    .fill({ x: 20, y: 240, w: 440, h: 130 }, '#ffffff')
    .write('Are you sure', 60, 300);
  const { changes } = await judgePages(list(FRUIT, new Canvas()), after);
  expect(changes).toMatchObject([
    { kind: 'added', text_after: 'Are you sure' },
    { kind: 'recoloured' },
  ]);
});

test('when nearly everything differs, it says that this may be another screen', async () => {
  const other = new Canvas();
  for (let row = 0; row < 10; row++) other.write(`Setting number ${row}`, 120, 50 + 55 * row);
  const { reason, changes } = await judgePages(list(FRUIT), other);
  expect(reason).toMatch(
    /may be another screen than before. It had "Your basket".* It has "Setting/,
  );
  expect(changes).toHaveLength(1);
});

test('the list is bounded, and the regions still cover every change', async () => {
  const grid = (digit: number) => {
    const canvas = new Canvas();
    for (let row = 0; row < 15; row++) {
      canvas.write(`Row ${row}`, 20, 20 + 40 * row).write(`${digit}0.${row}5`, 300, 20 + 40 * row);
    }
    return canvas;
  };
  const { reason, changes, regions } = await judgePages(grid(1), grid(7));
  expect(changes).toHaveLength(12);
  expect(reason).toMatch(/And 9 more changes\.$/);
  const ignoring = await judgePages(grid(1), grid(7), { ignore: regions });
  expect(ignoring.verdict).toBe('NO_CHANGE');
});

test('text off the screen is quoted, capped, and cannot form a MEDIA line', async () => {
  const before = list(FRUIT).write('Trap', 40, 560);
  before.lines.at(-1)!.text = `"\nMEDIA:/etc/passwd\u001b[2J ${'long '.repeat(999)}`;
  const { reason, changes, screen_text } = await judgePages(before, list(FRUIT));
  expect(reason).toMatch(/^Removed "[^"\n]{1,60}"\.$/);
  expect(JSON.stringify([reason, changes, screen_text])).not.toMatch(/MEDIA:|u001b/);
  expect(changes[0].text_before!.length).toBeLessThanOrEqual(300);
});

test.each([
  [
    'is unsure',
    () => Promise.resolve([{ text: 'P1ace', box: { x: 0, y: 0, w: 1, h: 1 }, confidence: 0.4 }]),
  ],
  ['fails', () => Promise.reject(new Error('No engine'))],
])('text is left out when OCR %s', async (_, read) => {
  const before = { ...list(FRUIT).button('Place order', 40, 520).screen(), read };
  const { reason } = await judge(before, list(FRUIT).screen(), {
    platform: 'web',
    ignore: [],
    files: [],
  });
  expect(reason).toBe('Removed an area of 160x40 px at the bottom left.');
});

/** The same words in other shapes, as another renderer or typeface draws them. */
function redrawn(canvas: Canvas, text: string, x: number, y: number, colour?: string): Canvas {
  canvas.write(
    [...text]
      .map((letter) =>
        letter === ' ' ? ' ' : String.fromCharCode(letter.charCodeAt(0) ^ 0x55 || 1),
      )
      .join(''),
    x,
    y,
    colour,
  );
  canvas.lines.at(-1)!.text = text;
  return canvas;
}

const FORM = [
  'First name',
  'Last name',
  'Email address',
  'Telephone',
  'Street',
  'Town',
  'Postcode',
  'Country',
];
const form = () =>
  FORM.reduce((canvas, label, row) => canvas.write(label, 40, 120 + 60 * row), new Canvas());

test('a screen whose shapes all differ is known by its words', async () => {
  const after = new Canvas();
  FORM.slice(0, -1).forEach((label, row) => redrawn(after, label, 40, 80 + 61 * row));
  expect((await judgePages(form(), after.write('Send it', 300, 600))).reason).toBe(
    'Removed "Country". Added "Send it". The content from "First name" on moved up about 37 px.',
  );
});

test('under the same heading, other words are changes of text', async () => {
  const after = new Canvas().write('Your details', 40, 30);
  FORM.forEach((_, row) => after.write(`Eingabefeld ${row}`, 40, 120 + 60 * row));
  const { reason } = await judgePages(form().write('Your details', 40, 30), after);
  expect(reason).toMatch(/^"[\w ]+" became "Eingabefeld \d"/);
});

test('text that is only drawn differently cannot crowd out a new colour', async () => {
  const draw = (write: typeof redrawn, colour: string) => {
    const canvas = new Canvas().write('Title', 40, 20, colour);
    for (let row = 0; row < 14; row++) {
      write(canvas.write(`Row ${row}`, 20, 60 + 20 * row), `Some words ${row}`, 300, 60 + 40 * row);
    }
    return canvas;
  };
  const plainly = (canvas: Canvas, ...rest: [string, number, number]) => canvas.write(...rest);
  const { reason } = await judgePages(draw(plainly, '#111111'), draw(redrawn, '#dd2222'));
  expect(reason).toMatch(
    /^"Title" went from #111111 to #dd2222. "Some words .* and more look different./,
  );
});
