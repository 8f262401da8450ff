import { describe, expect, test } from 'vitest';
import { toRegion } from '../../../../src/main/judge/boxes.ts';
import { judge } from '../../../../src/main/judge/index.ts';
import { findElementAt } from '../../../../src/main/judge/page/anchor.ts';
import type { JudgeOptions, Screen } from '../../../../src/main/judge/types.ts';
import { forAgent, NOTHING_CHANGED } from '../../../../src/shared/user-wording.ts';
import { useDrawing } from '../../../support/targets/drawn.ts';

const draw = useDrawing();
const TITLE = '<h2>Coast Rail</h2>';
const judgeScreens = (before: Screen, after: Screen, options: Partial<JudgeOptions> = {}) =>
  judge(before, after, { platform: 'web', ignore: [], files: ['src/Cart.tsx'], ...options });

/** `«old|new»` in the markup is the edit. */
async function drawEdit(html: string) {
  const side = (which: string) => draw(TITLE + html.replace(/«(.*?)\|(.*?)»/g, which));
  return [await side('$1'), await side('$2')] as const;
}

const told = ({ reason, advice }: { reason: string; advice?: string }) =>
  forAgent({ text: reason, advice });

// prettier-ignore
test.each([
  ['a closed dialog', '<button onclick="d.showModal()">Book</button><dialog id=d>«Book a seat|Reserve»</dialog>', 'a closed dialog (dialog#d): "Book a seat" became "Reserve". Check again with steps ["click Book"].'],
  ['a dialog that a script opens', '<button>Help</button><button>Book</button><dialog><h2>Book a seat</h2>«Now|Later»</dialog>', 'steps ["click Book"]'],
  ["a style sheet's rule for a closed dialog", '<style>.note { color: «red|blue» }</style><button popovertarget=p>Fares</button><div popover id=p><p class=note>From 4</p></div>', 'closed menu (div#p). Check again with steps ["click Fares"].'],
  ['a menu that the pointer opens', '<style>.more ul { display: none } .more:hover ul { display: block }</style><div class=more><a href=/more>More</a><ul class=menu><li>«Jobs|Careers»</ul></div>', 'steps ["hover More"]'],
  ['one of two sections with one name', '<details><summary>More</summary>Bikes</details><details><summary>More</summary>«Dogs|Pets»</details>', 'details:nth-child(3) > summary"]'],
  ['what a modal hides', '<p>Fare «18|21»</p><style>::backdrop { background: #ccc }</style><dialog id=d>Accept cookies?</dialog><script>d.showModal()</script>', 'behind the open dialog "Accept cookies?": "Fare 18" became "Fare 21". Check again with the step that closes it'],
  ['a panel that has to be scrolled', '<div style="height: 40px; overflow: hidden"><p style="margin-top: 90px">Fare «18|21»</p></div>', 'out of view: "Fare 18" became "Fare 21". Check again with steps ["scroll Fare 21"]'],
  ['a hover style', '<style>a, button:hover { color: red } button:hover { background: «#eee|#ccc» }</style><button>Pay</button>', 'a hover style of button "Pay". Check again with steps ["hover Pay"].'],
  ['a nested utility class that another element has', String.raw`<style>.hover\:red { &:hover { color: red } }</style><button class=hover:red>Back</button><button class="«|hover:red»">Pay</button>`, 'steps ["hover Pay"]'],
  ['a focus style', '<style>input:focus-visible { outline: «1|3»px solid }</style><input aria-label=Email>', 'a focus style of field "Email". Check again with steps ["click Email"].'],
  ['a style for tablets', '<style>@media (width >= 48rem) and (max-width: 900px) { h2 { color: «red|blue» } }</style>', 'Check again with viewport "834x800".'],
  ['a style for dark phones', '<style>@media (prefers-color-scheme: dark) { @media (max-width: 400px) { h2 { color: «red|blue» } } }</style>', 'Check again with viewport "390x844" and scheme "dark".'],
])('NO_CHANGE explains an edit to %s', async (_, html, advice) => {
  const judgement = await judgeScreens(...(await drawEdit(html)));
  expect(judgement).toMatchObject({ verdict: 'NO_CHANGE', explained: true });
  expect(told(judgement)).toContain(advice);
  // The user gets the cause, and none of what follows it.
  expect(judgement.reason).not.toMatch(/again|steps|viewport/);
});

test("a time stamp in a picture's address is not taken for the edit", async () => {
  const picture = '<img width=9 height=9 style="margin-top: 90px" src="/logo.png?179900000«1|2»">';
  const sides = await drawEdit(`<div style="height: 40px; overflow: hidden">${picture}</div>`);
  expect(told(await judgeScreens(...sides))).not.toContain('out of view');
});

test.each([
  ['InviteDialog.tsx', 'closed dialog. Check again with steps ["click Invite a friend"].'],
  ['product-modal.vue', 'closed modal. Check again with steps ["click New product"].'],
  ['ProductExportModal.tsx', 'steps ["click Export product"].'],
  ['ShareMenu.tsx', 'If "ShareMenu.tsx" is not in this view'],
  ['Product.tsx', 'If "Product.tsx" is not in this view'],
])('NO_CHANGE goes by the name of %s, which the page does not draw', async (file, advice) => {
  const names = ['Delete product', 'New product', 'Invite a friend', 'Export product'];
  const screen = await draw(names.map((name) => `<button>${name}</button>`).join(''));
  expect(told(await judgeScreens(screen, screen, { files: [`src/${file}`] }))).toContain(advice);
});

test('NO_CHANGE blames nothing for a rule that fits no element', async () => {
  const edit =
    '<style>a:hover { color: red } .gone:hover { color: «red|blue» }</style><a href=#>Fares</a><dialog>Book</dialog>';
  const { advice, explained } = await judgeScreens(...(await drawEdit(edit)));
  expect(explained).toBeUndefined();
  expect(advice).toContain('If "Cart.tsx" is not in this view, check again with the route');
  expect(advice).toContain('only on a click or on typing may need steps');
});

test('the user is spared the advice for an edit whose cause is unknown', async () => {
  const page = await draw(TITLE);
  for (const screen of [page, { ...page, tree: undefined }]) {
    const { reason, advice } = await judgeScreens(screen, screen);
    expect(advice).toContain('Cart.tsx');
    expect(reason).toBe(NOTHING_CHANGED);
  }
});

describe('an ignored region', () => {
  const FEED = '<p>Seats «12|1,200» left</p><p>Fare 18</p>';
  const ignoring = (screen: Awaited<ReturnType<typeof draw>>, line: number) => {
    const { box } = screen.signals.page!.text[line];
    const found = findElementAt(screen.tree, screen.pixels, box)!;
    return { found, ignore: [{ ...toRegion(box, screen.pixels), anchor: found.anchor }] };
  };

  test('grows with its element, and is named as the reason', async () => {
    const [before, after] = await drawEdit(FEED);
    const { found, ignore } = ignoring(before, 1);
    expect(found).toMatchObject({
      description: 'paragraph "Seats 12 left"',
      selector: expect.stringContaining('p:nth-child(2)'),
    });
    const judgement = await judgeScreens(before, after, { ignore });
    expect(judgement).toMatchObject({
      verdict: 'NO_CHANGE',
      explained: true,
      reason: expect.stringContaining('Only an ignored region differs: "Seats 12 left" became'),
    });
    expect(judgement.reason).toMatch(/became "Seats 1,200 left"\.$/);
  });

  test('follows its element down the page, and no longer hides what took its place', async () => {
    const { ignore } = ignoring((await drawEdit(FEED))[0], 1);
    const [before, after] = await drawEdit(
      '<p>Pier «4|5»</p><p>Seats «9|8» left</p><p>Fare 18</p>',
    );
    expect((await judgeScreens(before, after, { ignore })).reason).toBe(
      '"Pier 4" became "Pier 5".',
    );
  });

  test('hides nothing once its element is gone', async () => {
    const { ignore } = ignoring((await drawEdit(FEED))[0], 1);
    const [before, after] = await drawEdit('<p>Fare «18|21»</p>');
    expect((await judgeScreens(before, after, { ignore })).verdict).toBe('PASS');
  });
});

test('what a page could not hold still is masked, and named in a warning', async () => {
  const [before, after] = await drawEdit(
    '<div id=ticker style="height: 40px; background: «red|blue»"></div>',
  );
  after.signals.page!.unsteady = [after.tree.nodes.at(-1)!.box];
  expect(await judgeScreens(before, after)).toMatchObject({
    verdict: 'NO_CHANGE',
    warnings: [{ code: 'masked', text: expect.stringMatching(/would not hold still.*#ticker\.$/) }],
  });
});

describe('a card that lies between two rows of pixels', () => {
  const card = (top: string, style = '') =>
    `<div style="position:absolute;top:${top};border:1px solid;padding:9px;${style}">Fares to <u>Linz</u></div>`;

  test('has not changed when a 64th of a pixel tips it onto the other', async () => {
    const [before, after] = await drawEdit(card('100.47px;margin-top:«0|0.05»px'));
    expect(Buffer.compare(before.pixels.data, after.pixels.data)).not.toBe(0);
    expect((await judgeScreens(before, after)).verdict).toBe('NO_CHANGE');
  });

  test.each([
    [
      'loses a line that a style drew',
      `<style>div::after { content: ''; position: absolute; inset: 4px 4px auto; height: «1|0»px; background: red }</style>${card('100.5px')}`,
    ],
    ['moves by a whole pixel', card('«100.5|101.5»px')],
    ['gets a style that the tree does not hold', card('100.5px', 'text-underline-offset:«2|3»px')],
  ])('has changed when it %s', async (_, html) => {
    expect((await judgeScreens(...(await drawEdit(html)))).verdict).toBe('PASS');
  });
});
