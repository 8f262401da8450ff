// Seeded edits of generated pages, judged from pixels alone: the judge never sees the DOM.
import { mkdtemp, rm } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { chromium } from 'playwright-core';
import { findBrowser } from '../../src/main/capture/web/launch.ts';
import { loadScreen } from '../../src/main/imaging/worker/screens/frames.ts';
import { describeChanges } from '../../src/main/judge/changes/pixels/index.ts';
import { compareScreens } from '../../src/main/judge/compare.ts';
import { renderCases } from '../changes/cases.ts';
import { type Outcome, scoreCase, scoreKinds } from '../changes/score.ts';

/** The rules were developed on seeds below 2,000. GLANCE_EVAL_SEED starts a run anywhere else. */
const FIRST_SEED = Number(process.env.GLANCE_EVAL_SEED ?? 2000);
const EDITS = 208;
/** The macro F1 to reach. */
const GOAL = 0.9;

export default async function evaluateChanges(): Promise<boolean> {
  const outcomes = await judgeEdits();
  const kinds = scoreKinds(outcomes);
  const macro = kinds.reduce((sum, { f1 }) => sum + f1, 0) / kinds.length;
  const buttons = outcomes.filter(({ named }) => named !== undefined);
  const named = buttons.filter((outcome) => outcome.named).length;

  console.log('kind        found  missed  spurious     F1');
  for (const { kind, found, missed, spurious, f1 } of kinds) {
    const cells = [`${found}`.padStart(6), `${missed}`.padStart(7), `${spurious}`.padStart(9)];
    console.log(`${kind.padEnd(11)}${cells.join(' ')}  ${f1.toFixed(3)}`);
  }
  console.log(`changes: macro F1 ${macro.toFixed(3)} on ${EDITS} edits from seed ${FIRST_SEED}`);
  console.log(`changes: ${named}/${buttons.length} removed buttons named`);
  return macro >= GOAL && named === buttons.length;
}

async function judgeEdits(): Promise<Outcome[]> {
  const browser = await chromium.launch({
    executablePath: await findBrowser(null),
    args: ['--disable-gpu'],
  });
  const folder = await mkdtemp(path.join(os.tmpdir(), 'glance-changes-'));
  const open = (file: string) => loadScreen({ frame: { id: file, path: file }, signals: {} });
  const seeds = Array.from({ length: EDITS }, (_, index) => FIRST_SEED + index);
  const outcomes: Outcome[] = [];
  try {
    for await (const edit of renderCases(browser, seeds, folder)) {
      const [before, after] = await Promise.all([open(edit.before), open(edit.after)]);
      const difference = compareScreens(before, after, { platform: 'web', ignore: [] });
      const { changes, reason } =
        difference.changed.list.length > 0
          ? await describeChanges(before, after, difference)
          : { changes: [], reason: 'No change.' };
      const outcome = scoreCase(edit, changes, after.pixels);
      if (outcome.missed.length + outcome.spurious.length > 0 || outcome.named === false) {
        console.log(`  ${edit.seed}, ${edit.title}: ${reason.slice(0, 160)}`);
      }
      outcomes.push(outcome);
    }
    return outcomes;
  } finally {
    await browser.close();
    await rm(folder, { recursive: true, force: true });
  }
}
