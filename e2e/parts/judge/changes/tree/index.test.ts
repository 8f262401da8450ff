import { describe, expect, test } from 'vitest';
import { toBox } from '../../../../../src/main/judge/boxes.ts';
import { EDITS, FRAME } from '../../../../../src/main/judge/changes/tree/testing/edits.ts';
import { screensMatch } from '../../../../../src/main/judge/compare.ts';
import { judge } from '../../../../../src/main/judge/index.ts';
import { Change } from '../../../../../src/shared/check.ts';
import { useDrawing } from '../../../../support/targets/drawn.ts';

const draw = useDrawing();
const options = { platform: 'web' as const, ignore: [], files: [], defects: 'off' as const };
const judgeEdit = async (before: string, after: string) =>
  judge(await draw(FRAME + before), await draw(FRAME + after), options);

test.each(Object.entries(EDITS))('%s', async (_, [before, after, kind, reason]) => {
  const judged = await judgeEdit(before, after);
  expect(judged).toMatchObject({ verdict: 'PASS', reason });
  expect(Change.array().parse(judged.changes)[0].kind).toBe(kind);
});

describe('a change', () => {
  test('of font is told though no style differs', async () => {
    const page = (local: string) =>
      draw(
        `<style>@font-face { font-family: Rail; src: ${local} }</style><p style="font-family: Rail, serif">Book a seat</p>`,
      );
    const before = await page('local("DejaVu Sans"), local("Liberation Sans"), local(Arial)');
    const { reason } = await judge(before, await page('local(None)'), options);
    expect(reason).toMatch(/^The text is no longer drawn in the font "Rail"\./);
  });

  test('has a box for the old text and one for the new', async () => {
    const before = await draw(`${FRAME}<p>Book a seat today</p>`);
    const after = await draw(`${FRAME}<p>Book</p>`);
    const [change] = (await judge(before, after, options)).changes;
    expect(change).toMatchObject({ text_before: 'Book a seat today', text_after: 'Book' });
    expect(toBox(change.region_before!, before.pixels)).toEqual(before.signals.page!.text[1].box);
    expect(toBox(change.region, after.pixels)).toEqual(after.signals.page!.text[1].box);
  });

  test('to several elements counts them, and has the colours', async () => {
    const tags = (style: string) =>
      `<style>b { ${style} }</style><b>Sea</b> <b>Sun</b> <b>Sand</b>`;
    const { changes } = await judgeEdit(tags(''), tags('background: #fde'));
    expect(changes).toMatchObject([
      { kind: 'recoloured', count: 3, colour_before: '#ffffff', colour_after: '#ffddee' },
    ]);
    expect(changes[0].parts).toHaveLength(3);
  });
});

test('how far capture moved a bar to the end of the page is no edit', async () => {
  const page = async (note: string, by: number) => {
    const bar = `<p style="position: fixed; bottom: 60px; translate: 0 ${by}px">Offer</p>`;
    const screen = await draw(FRAME + note + bar);
    const node = screen.tree.nodes.at(-1)!;
    node.folded = { ...node.box, y: node.box.y - by };
    return screen;
  };
  const { reason } = await judge(await page('', 10), await page('<p>Nine</p>', 34), options);
  expect(reason).toMatch(/^Added paragraph "Nine"\./);
  expect(reason).not.toContain('translate');
});

test('a new title passes with no pixel changed, and the two screens do not match', async () => {
  const [before, after] = [
    await draw(`<title>Rail</title>${FRAME}`),
    await draw(`<title>Trips</title>${FRAME}`),
  ];
  expect(await judge(before, after, options)).toMatchObject({
    verdict: 'PASS',
    reason: `The tab's title "Rail" became "Trips".`,
    changed_ratio: 0,
  });
  expect(await screensMatch(before, after, options)).toBe(false);
});

test('a snapshot without a tree is described from its pixels', async () => {
  const before = { ...(await draw(`${FRAME}<p>Total 42.00</p>`)), tree: undefined };
  const { reason, changes } = await judge(
    before,
    await draw(`${FRAME}<p>Total 47.00</p>`),
    options,
  );
  expect(reason).toBe('"Total 42.00" became "Total 47.00".');
  expect(changes[0].text).toBeUndefined();
});
