import path from 'node:path';
import type { Browser, Page } from 'playwright-core';
import { area, union } from '../../src/main/judge/boxes.ts';
import type { Box } from '../../src/shared/signals.ts';
import type { ChangeKind } from '../../src/shared/verdicts.ts';
import { type Edit, editFor } from './edits.ts';
import { applyEdit, chooseTarget, measure } from './in-page.ts';
import { TEMPLATES } from './pages.ts';
import { styles } from './parts.ts';
import { seeded } from './random.ts';

export interface Truth {
  kind: ChangeKind;
  box: Box;
  distance?: { dx: number; dy: number };
}

export interface Case {
  seed: number;
  title: string;
  before: string;
  after: string;
  /** The edit itself, and each move that the browser's layout made of it. */
  truths: Truth[];
  removedButton?: string;
}

/** Renders one edit of one page for each seed, into `folder`. */
export async function* renderCases(browser: Browser, seeds: number[], folder: string) {
  const pages = await Promise.all(
    TEMPLATES.map(({ viewport, scale }) => browser.newPage({ viewport, deviceScaleFactor: scale })),
  );
  // The next case renders while this one is judged.
  let next = renderCase(pages, seeds[0], folder);
  for (const seed of seeds.slice(1)) {
    const ready = await next;
    next = renderCase(pages, seed, folder);
    next.catch(() => undefined);
    yield ready;
  }
  yield await next;
}

async function renderCase(pages: Page[], seed: number, folder: string): Promise<Case> {
  const random = seeded(seed);
  const edit = editFor(seed, random);
  // Not every page has something to make every edit on.
  for (;;) {
    const index = random.int(0, TEMPLATES.length - 1);
    const [template, page] = [TEMPLATES[index], pages[index]];
    const scheme = random.pick(['light', 'dark']);
    const css = `:root { color-scheme: ${scheme} } ${styles(random, scheme === 'dark')}`;
    await page.setContent(`<!doctype html><style>${css}</style>${template.body(random)}`);
    const label = await page.evaluate(chooseTarget, { edit, choice: random.int(0, 999) });
    if (label === null) continue;

    const [before, after] = ['before', 'after'].map((s) => path.join(folder, `${seed}.${s}.png`));
    const was = await page.evaluate(measure);
    await page.screenshot({ path: before, caret: 'initial' });
    await page.evaluate(applyEdit, edit);
    const now = await page.evaluate(measure);
    await page.screenshot({ path: after, caret: 'initial' });
    const title = `${edit.name} on the ${scheme} ${template.name} page`;
    const isButton = edit.kind === 'removed' && edit.selector === 'button';
    const removedButton = isButton ? label : undefined;
    return { seed, title, before, after, truths: truthsOf(edit, was, now), removedButton };
  }
}

type Measured = ReturnType<typeof measure>;

function truthsOf({ kind }: Edit, was: Measured, now: Measured): Truth[] {
  const moves: Required<Truth>[] = [];
  for (const [index, from] of was.pieces.entries()) {
    const to = now.pieces[index];
    if (!from || !to || (from.inTarget && kind !== 'moved')) continue;
    const [dx, dy] = [to.box.x - from.box.x, to.box.y - from.box.y];
    if (Math.hypot(dx, dy) < 1) continue;
    const same = moves.find(({ distance }) => Math.hypot(distance.dx - dx, distance.dy - dy) < 1.5);
    if (same) same.box = union([same.box, to.box]);
    else moves.push({ kind: 'moved', box: to.box, distance: { dx, dy } });
  }
  if (kind === 'moved') return moves;
  return [{ kind, box: union([was.target, now.target].filter((box) => area(box) > 0)) }, ...moves];
}
