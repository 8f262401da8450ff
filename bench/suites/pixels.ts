// From PNG files to a verdict with its regions and kinds of change. Set GLANCE_BENCH_PAIRS to a
// folder of NAME.before.png and NAME.after.png to measure real screenshots instead of fixtures/.
import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import pixelmatch from 'pixelmatch';
import sharp from 'sharp';
import { loadScreen } from '../../src/main/imaging/worker/screens/frames.ts';
import { judge } from '../../src/main/judge/index.ts';
import type { Screen } from '../../src/main/judge/types.ts';
import { median, race, type Row } from '../measure.ts';

interface Pair {
  before: string;
  after: string;
}

const OPTIONS = { ignore: [], files: [] };

export default async function benchPixels(): Promise<Row[]> {
  const times: Awaited<ReturnType<typeof timePair>>[] = [];
  for (const pair of await phonePairs()) times.push(await timePair(pair));
  type Name = keyof (typeof times)[number];
  const row = (what: string, ours: Name, beside: string, peer: Name): Row => ({
    what: `${what} (median of ${times.length} pairs)`,
    beside,
    ours: median(times.map((time) => time[ours])),
    peer: median(times.map((time) => time[peer])),
  });
  const held = 'A phone PNG to a verdict, baseline held';
  const cold = 'The same from two files';
  return [
    row(held, 'held', 'sharp and pixelmatch', 'pixelmatch'),
    row(cold, 'cold', 'only decoding both', 'decoding'),
    row('The first of these with OCR', 'reading', 'the same without', 'held'),
  ];
}

async function timePair({ before, after }: Pair) {
  const held = () => open(before, before);
  const verdict = async (a: Promise<Screen>, b: Promise<Screen>) =>
    judge(...(await Promise.all([a.then(withoutOcr), b.then(withoutOcr)])), OPTIONS);
  const { width, height } = await sharp(after).metadata();
  const baseline = await rgba(before);
  const quick = await race(
    {
      held: () => verdict(held(), open(after)),
      cold: () => verdict(open(before), open(after)),
      decoding: () => Promise.all([rgba(before), rgba(after)]),
    },
    { rounds: 9, leadIn: true },
  );
  // These two are only for scale, and take many times as long.
  const slow = await race(
    {
      pixelmatch: async () => pixelmatch(baseline, await rgba(after), undefined, width, height),
      reading: async () => judge(await held(), await open(after), OPTIONS),
    },
    { rounds: 1, warmups: 0 },
  );
  return { ...quick, ...slow };
}

/** Under a new id, a file is read and decoded afresh. */
const open = (file: string, id: string = crypto.randomUUID()) =>
  loadScreen({ frame: { id, path: file }, signals: {} });

const withoutOcr = (screen: Screen): Screen => ({ ...screen, read: async () => [] });

const rgba = (file: string) => sharp(file).ensureAlpha().raw().toBuffer();

async function phonePairs(): Promise<Pair[]> {
  const named = process.env.GLANCE_BENCH_PAIRS;
  const folder = named ?? path.join(import.meta.dirname, '..', '..', 'fixtures');
  const pairs: Pair[] = [];
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort()) {
    const before = path.join(folder, name);
    const after = before.replace(/before\.png$/, 'after.png');
    if (after === before || !existsSync(after)) continue;
    const [a, b] = await Promise.all([before, after].map((file) => sharp(file).metadata()));
    const isPhone = a.width >= 720 && a.height > 1.5 * a.width;
    if (isPhone && a.width === b.width && a.height === b.height) pairs.push({ before, after });
  }
  if (pairs.length === 0) throw new Error(`${folder} holds no pair of phone screenshots.`);
  return pairs;
}
