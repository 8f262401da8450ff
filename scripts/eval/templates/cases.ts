import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Targets } from '../../../src/main/capture/index.ts';
import type { Target } from '../../../src/main/capture/target.ts';
import type { Snapshot } from '../../../src/main/imaging/snapshot.ts';
import { HARMFUL } from './harmful.ts';
import { HARMLESS, NO_OPS } from './harmless.ts';
import type { Edit } from './kit.ts';
import { serve } from './server.ts';
import { install, type Site, SITES } from './sites.ts';

export type Sort = 'harmful' | 'harmless' | 'no-op';

export interface Case {
  title: string;
  sort: Sort;
  before: Snapshot;
  after: Snapshot;
}

const VIEWPORTS = [
  { width: 1280, height: 800 },
  { width: 390, height: 844 },
];
/** For each sort, its edits and how many of them are made of each view. */
const PLAN: Array<[Sort, Record<string, Edit>, number]> = [
  ['harmful', HARMFUL, 7],
  ['harmless', HARMLESS, 9],
  ['no-op', NO_OPS, 1],
];
const CLOCK = Date.UTC(2025, 4, 12, 9);
const MOST_CAPTURES = 8;
const never = new AbortController().signal;

/** Captures seeded edits of each view of a site into `folder`. What is there already is kept. */
export async function* casesOf(site: Site, targets: Targets, seed: number, folder: string) {
  const server = await serve(install(site));
  const views = site.pages.flatMap((page) => VIEWPORTS.map((viewport) => ({ page, viewport })));
  try {
    for (const [index, { page, viewport }] of views.entries()) {
      const view = `${site.name}-${site.version} ${path.basename(page, '.html')} ${viewport.width}`;
      const turn = seed + 7 * SITES.indexOf(site) + index;
      const options = { trusted: false, viewport, clock: CLOCK };
      const target = (await targets.open(server.url + page, options, never))!;
      const take = (name: string, edit?: Edit) =>
        kept(path.join(folder, view, name).replaceAll(' ', '_'), async (file) => {
          server.setEdit(edit, turn * 1000 + name.length);
          const snapshot = await snapshotOf(target, file);
          return !edit || server.wasApplied() ? snapshot : null;
        });

      const before = (await take('before'))!;
      for (const [sort, edits, wanted] of PLAN) {
        // The views take the edits in turn, and pass over one that their page has nothing for.
        const all = Object.entries(edits);
        for (let [step, made] = [0, 0]; made < wanted && step < all.length; step++) {
          const [name, edit] = all[(turn * wanted + step) % all.length];
          const after = await take(name, edit);
          if (!after) continue;
          made++;
          yield { title: `${view}: ${name}`, sort, before, after } satisfies Case;
        }
      }
    }
  } finally {
    server.close();
  }
}

async function kept(file: string, take: (file: string) => Promise<Snapshot | null>) {
  if (!existsSync(`${file}.json`)) {
    await mkdir(path.dirname(file), { recursive: true });
    await writeFile(`${file}.json`, JSON.stringify(await take(file)));
  }
  return JSON.parse(await readFile(`${file}.json`, 'utf8')) as Snapshot | null;
}

/** Loads the page afresh, and captures it until two frames agree, as a check does. */
async function snapshotOf(target: Target, file: string): Promise<Snapshot> {
  await target.refresh({ reload: true }, never);
  let capture = await target.capture(never);
  for (let count = 1; count < MOST_CAPTURES; count++) {
    const previous = capture;
    capture = await target.capture(never);
    if (capture.bytes.equals(previous.bytes)) break;
  }
  const [frame, tree] = [`${file}.png`, `${file}.tree.json`];
  await Promise.all([writeFile(frame, capture.bytes), writeFile(tree, capture.tree!)]);
  return { frame: { id: frame, path: frame }, signals: { page: capture.page }, tree };
}
