// Seeded edits of pages that other people wrote, through the real capture and judge.
//   GLANCE_EVAL_SEED   other edits, of other elements
//   GLANCE_EVAL_ONLY   the sites whose name-version matches this pattern, not the held-out ones
//   GLANCE_EVAL_KEEP   a folder for the captures and sentences.md; a second run judges those
//                      captures again, with no browser
//   GLANCE_EVAL_DRAW   with that, also draws the compare image of each edit whose title matches
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { createTargets } from '../../src/main/capture/index.ts';
import { composeViews, judgeFrames } from '../../src/main/imaging/worker/screens/operations.ts';
import { DEFAULT_SETTINGS } from '../../src/shared/settings.ts';
import { isFault, type Verdict } from '../../src/shared/verdicts.ts';
import { casesOf, type Category } from '../templates/cases.ts';
import { HELD_OUT, nameOf, PRACTICE } from '../templates/sites.ts';

const { GLANCE_EVAL_SEED = '1', GLANCE_EVAL_ONLY, GLANCE_EVAL_KEEP } = process.env;
const { GLANCE_EVAL_DRAW } = process.env;

/** For each category of edit: which verdicts are right, how the score reads, and the share to reach. */
const GOALS: Record<
  Category,
  { isRight: (verdict: Verdict) => boolean; says: string; least: number }
> = {
  harmful: { isRight: (verdict) => verdict === 'BROKEN', says: 'BROKEN', least: 0.95 },
  harmless: { isRight: (verdict) => !isFault(verdict), says: 'raise no alarm', least: 0.99 },
  'no-op': { isRight: (verdict) => verdict === 'NO_CHANGE', says: 'NO_CHANGE', least: 1 },
};

export default async function evaluateTemplates(): Promise<boolean> {
  const folder = GLANCE_EVAL_KEEP
    ? path.resolve(process.env.INIT_CWD ?? '.', GLANCE_EVAL_KEEP, `seed-${GLANCE_EVAL_SEED}`)
    : await mkdtemp(path.join(os.tmpdir(), 'glance-templates-'));
  const sites = GLANCE_EVAL_ONLY
    ? [...PRACTICE, ...HELD_OUT].filter((site) => nameOf(site).match(GLANCE_EVAL_ONLY))
    : HELD_OUT;
  const outcomes: Array<{ group: string; category: Category; right: boolean; flaw?: string }> = [];
  const sentences: string[] = [];
  for (const site of sites) {
    const targets = createTargets({ settings: () => DEFAULT_SETTINGS, log() {} });
    try {
      for await (const edit of casesOf(site, targets, Number(GLANCE_EVAL_SEED), folder)) {
        const { title, category, before, after, flaw } = edit;
        const options = { platform: 'web' as const, ignore: [], files: [] };
        const judgement = await judgeFrames({ before, after, options });
        const { verdict, reason } = judgement;
        const right = GOALS[category].isRight(verdict);
        if (flaw) console.log(`  DISCARDED ${title}, since ${flaw}. It was judged ${verdict}.`);
        else if (!right) console.log(`  MISS ${title}: ${verdict}. ${reason.slice(0, 240)}`);
        const group = HELD_OUT.includes(site) ? 'held-out' : 'practice';
        outcomes.push({ group, category, right, flaw });
        if (flaw) continue;
        sentences.push(`- ${title}: ${verdict}. ${reason}\n`);
        if (!GLANCE_EVAL_DRAW || !title.match(GLANCE_EVAL_DRAW)) continue;
        const out = after.frame.path.replace(/png$/, 'compare.png');
        const views = [{ label: title, before, after, judgement }];
        await composeViews({
          views,
          verdict,
          reason,
          out,
          thumbnail: path.join(folder, 'last.png'),
        });
        sentences.push(`  ![](${path.relative(folder, out)})\n`);
      }
    } finally {
      await targets.close();
    }
  }
  if (GLANCE_EVAL_KEEP) await writeFile(path.join(folder, 'sentences.md'), sentences.join(''));
  else await rm(folder, { recursive: true });

  const scores = [
    ...Map.groupBy(outcomes, ({ group, category }) => `${group} ${category}`).values(),
  ];
  const met = scores.map((all) => {
    const { group, category } = all[0];
    const cases = all.filter(({ flaw }) => !flaw);
    const right = cases.filter((each) => each.right).length;
    console.log(
      `templates: ${group} pages, ${right}/${cases.length} ${category} edits ${GOALS[category].says}` +
        ` (${all.length - cases.length} more discarded)`,
    );
    return right > 0 && right >= GOALS[category].least * cases.length;
  });
  return met.length > 0 && met.every(Boolean);
}
