import path from 'node:path';
import { judgeFiles } from '../../e2e/support/screens/fixtures.ts';
import { GlanceError, messageOf } from '../../src/shared/errors.ts';
import { type Item, itemsOf } from './items.ts';

/** A single screen has no baseline, so NO_BASELINE is its "nothing wrong". */
const COLUMNS = [
  'ERROR_SCREEN',
  'BLANK',
  'NO_BASELINE',
  'BROKEN',
  'PASS',
  'NO_CHANGE',
  'unreadable',
];

/** Other labels are not scored: only the device can tell that a home screen means a crash. */
const IS_RIGHT = new Map<string, (verdict: string, defect?: boolean) => boolean>([
  ['error', (verdict) => verdict === 'ERROR_SCREEN'],
  ['blank', (verdict) => verdict === 'BLANK'],
  ['normal', (verdict) => verdict === 'NO_BASELINE'],
  ['changed', (verdict, defect = false) => verdict === 'PASS' || (defect && verdict === 'BROKEN')],
  ['no_change', (verdict) => !['PASS', 'BROKEN', 'unreadable'].includes(verdict)],
]);

/** Two frames cannot tell an animation from an edit, so one pair in this many may pass for one. */
const PAIRS_PER_ANIMATION = 16;

type Result = Item & { verdict: string; reason: string };

/** Prints the confusion table and the misses of a corpus, and tells whether it met the bar. */
export async function scoreCorpus(folder: string, withPlatform: boolean): Promise<boolean> {
  const items = itemsOf(folder);
  if (!items.some(({ label }) => IS_RIGHT.has(label))) {
    const labels = [...IS_RIGHT.keys()].join(', ');
    throw new GlanceError(
      `${folder} has no manifest.json and no images in folders named ${labels}.`,
    );
  }
  const results: Result[] = [];
  for (const item of items) {
    const judged = await judgeFiles({
      before: item.before && path.join(folder, item.before),
      after: path.join(folder, item.after),
      platform: withPlatform ? item.platform : undefined,
    }).catch((error) => ({ verdict: 'unreadable', reason: messageOf(error) }));
    results.push({ ...item, verdict: judged.verdict, reason: judged.reason });
  }

  printTable(results);
  const labelled = (...labels: string[]) => results.filter(({ label }) => labels.includes(label));
  const normal = labelled('normal');
  console.log(
    `\nerrors ${score(labelled('error'))}, blank ${score(labelled('blank'))}, ` +
      `false alarms ${normal.filter(isMiss).length} in ${normal.length}, ` +
      `pairs ${score(labelled('changed', 'no_change'))}`,
  );
  for (const { after, label, verdict, reason } of results.filter(isMiss)) {
    console.log(`MISS ${after}: labelled ${label}, judged ${verdict}. ${reason}`);
  }
  const misses = results.filter(isMiss);
  const allowed = labelled('changed', 'no_change').length / PAIRS_PER_ANIMATION;
  const isFalsePass = ({ label, verdict }: Result) => label === 'no_change' && verdict === 'PASS';
  return misses.length <= allowed && misses.every(isFalsePass);
}

function printTable(results: Result[]): void {
  const print = (label: string, cells: (string | number)[]) =>
    console.log(label.padEnd(12) + cells.map((cell) => String(cell).padStart(13)).join(''));
  print('label', [...COLUMNS, 'right']);
  for (const [label, row] of Map.groupBy(results, (result) => result.label)) {
    const counts = COLUMNS.map((column) => row.filter(({ verdict }) => verdict === column).length);
    print(label, [...counts, IS_RIGHT.has(label) ? score(row) : 'not scored']);
  }
}

const isMiss = ({ label, verdict, defect }: Result): boolean =>
  IS_RIGHT.get(label)?.(verdict, defect) === false;

const score = (results: Result[]): string =>
  `${results.filter((result) => !isMiss(result)).length}/${results.length}`;
