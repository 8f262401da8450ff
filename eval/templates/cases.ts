import { existsSync, readFileSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { crc32 } from 'node:zlib';
import type { Targets } from '../../src/main/capture/index.ts';
import type { Target } from '../../src/main/capture/target.ts';
import type { Snapshot } from '../../src/main/imaging/snapshot.ts';
import { HARMFUL, UNSEEN } from './harmful.ts';
import { HARMLESS, NO_OPS } from './harmless.ts';
import type { Edit } from './kit.ts';
import { serve } from './server.ts';
import { install, nameOf, type Site } from './sites.ts';

export type Category = 'harmful' | 'harmless' | 'no-op';

interface Case {
  title: string;
  category: Category;
  before: Snapshot;
  after: Snapshot;
  /** Why it is not the edit that it set out to be. It is then not scored, and another is made. */
  flaw?: string;
}

const VIEWPORTS = [
  { width: 1280, height: 800 },
  { width: 390, height: 844 },
];
/** For each category, its edits and how many of them are made of each view. */
const PLAN: Array<[Category, Record<string, Edit>, number]> = [
  ['harmful', HARMFUL, 7],
  ['harmless', HARMLESS, 9],
  ['no-op', NO_OPS, 1],
];
const CLOCK = Date.UTC(2025, 4, 12, 9);
const never = new AbortController().signal;

/** Captures seeded edits of each view of a site into `folder`. What is there already is kept. */
export async function* casesOf(site: Site, targets: Targets, seed: number, folder: string) {
  const server = await serve(install(site));
  const views = site.pages.flatMap((page) => VIEWPORTS.map((viewport) => ({ page, viewport })));
  try {
    for (const [index, { page, viewport }] of views.entries()) {
      const view = `${nameOf(site)} ${path.basename(page, '.html')} ${viewport.width}`;
      const turn = seed + (crc32(nameOf(site)) % 1000) + index;
      const options = { trusted: false, viewport, clock: CLOCK };
      const target = (await targets.open(server.url + page, options, never))!;
      const take = (name: string, run?: Edit, category?: Category) =>
        takeOnce(path.join(folder, view, name).replaceAll(' ', '_'), async (file) => {
          const isHarmless = category === 'harmless';
          server.setEdit(run && { run, seed: crc32(`${turn} ${name}`) % 1e6, isHarmless });
          const snapshot = await snapshotOf(target, file);
          const flaw = run ? server.flaw() : '';
          return flaw === undefined ? null : { snapshot, flaw };
        });

      const before = (await take('before'))!.snapshot;
      for (const [category, edits, wanted] of PLAN) {
        // The views take the edits in turn, and pass over one that their page has nothing for.
        const all = Object.entries(edits);
        for (let [step, made] = [0, 0]; made < wanted && step < all.length; step++) {
          const [name, edit] = all[(turn * wanted + step) % all.length];
          const taken = await take(name, edit, category);
          if (!taken) continue;
          const after = taken.snapshot;
          const isIdle = category !== 'no-op' && !UNSEEN.includes(name) && areAlike(before, after);
          const flaw = taken.flaw || (isIdle ? 'it changed no pixel' : undefined);
          if (!flaw) made++;
          yield { title: `${view}: ${name}`, category, before, after, flaw } satisfies Case;
        }
      }
    }
  } finally {
    server.close();
  }
}

const areAlike = (a: Snapshot, b: Snapshot) =>
  readFileSync(a.frame.path).equals(readFileSync(b.frame.path));

async function takeOnce<Taken>(file: string, take: (file: string) => Promise<Taken>) {
  if (!existsSync(`${file}.json`)) {
    await mkdir(path.dirname(file), { recursive: true });
    await writeFile(`${file}.json`, JSON.stringify(await take(file)));
  }
  return JSON.parse(await readFile(`${file}.json`, 'utf8')) as Taken;
}

async function snapshotOf(target: Target, file: string): Promise<Snapshot> {
  await target.refresh({}, never);
  const capture = await target.capture(never);
  const [frame, tree] = [`${file}.png`, `${file}.tree.json`];
  await Promise.all([writeFile(frame, capture.bytes), writeFile(tree, capture.tree!)]);
  return { frame: { id: frame, path: frame }, signals: { page: capture.page }, tree };
}
