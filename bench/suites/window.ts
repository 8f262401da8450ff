// The window over 100,000 entries beside the window over 10,000. Every turn is unread. Needs a build.
import path from 'node:path';
import { mock } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { type GlanceWindow, makeHome, openWindow } from '../../e2e/support/window/index.ts';
import { drawPage } from '../../e2e/support/window/scenes.ts';
import { Events } from '../../src/main/events.ts';
import { openStore } from '../../src/main/store/index.ts';
import { checkEntry } from '../../src/testing/entries.ts';
import { median, type Row } from '../measure.ts';

const SIZES = [100_000, 10_000];
const ROUNDS = 3;
const SCROLLED_ENTRIES = 1000;
const PAGE = { width: 800, height: 600 };
const IDLE_MS = 10_000;
const WORDS = 'basket total delivery order profile settings search invoice account banner'.split(
  ' ',
);

/** A common word, one entry's file, and words that no entry has together. */
const SEARCHES = ['delivery', 'Screen4321.tsx', 'invoice unicorn'];

export default async function windowSuite(): Promise<Row[]> {
  await using resources = new AsyncDisposableStack();
  const homes = [];
  for (const size of SIZES) {
    const home = resources.use(await makeHome());
    await seed(home.dataDir, size, await drawPage(path.join(home.root, 'page.png')));
    homes.push(home);
  }

  const runs: Run[][] = SIZES.map(() => []);
  // The first round fills the caches of the disk and of Chromium, and is not counted.
  for (let round = -1; round < ROUNDS; round++) {
    for (const [index, { env }] of homes.entries()) {
      await using glance = await openWindow({ env });
      const run = await useWindow(glance, round === 0);
      if (round >= 0) runs[index].push(run);
    }
  }

  const row = (what: string, key: keyof Run, unit = 'ms'): Row => {
    const [ours, peer] = runs.map((each) => median(each.map((run) => run[key])));
    return { what: `${what} with 100,000 entries`, beside: '10,000', ours, peer, unit, goal: 1.5 };
  };
  return [
    row('Opening the window', 'open'),
    row(`Scrolling past ${SCROLLED_ENTRIES} of them`, 'scroll'),
    row(`${SEARCHES.length} searches`, 'search'),
    row('Memory of all its processes', 'memory', 'MB'),
    {
      what: 'CPU time of the idle window',
      beside: 'the time that passed',
      ours: runs[0][0].idle,
      peer: IDLE_MS,
      goal: 0.01,
    },
  ];
}

type Run = Awaited<ReturnType<typeof useWindow>>;

async function useWindow({ app, page }: GlanceWindow, rest: boolean) {
  const metrics = () => app.evaluate(({ app }) => app.getAppMetrics());
  const cpuMs = async () => 1000 * sum((await metrics()).map(({ cpu }) => cpu.cumulativeCPUUsage!));

  const shown = await page.waitForFunction(
    () => document.querySelector('.row') && document.querySelector('.picture') && Date.now(),
  );
  const open =
    Number(await shown.jsonValue()) - (await app.evaluate(() => process.getCreationTime()!));
  await page.getByRole('button', { name: 'All', exact: true }).click();
  await page.locator('.row[data-entry]').first().waitFor();
  const scroll = await page.evaluate(scrollPast, SCROLLED_ENTRIES);

  const started = performance.now();
  for (const words of SEARCHES) {
    const before = await page.locator('.history').textContent();
    await page.getByRole('searchbox').fill(words);
    await page.waitForFunction(
      (old) => document.querySelector('.history')!.textContent !== old,
      before,
    );
  }
  const search = performance.now() - started;
  const memory = sum((await metrics()).map((process) => process.memory.workingSetSize)) / 1024;

  let idle = NaN;
  if (rest) {
    await page.getByRole('button', { name: 'Clear filters' }).click();
    await sleep(IDLE_MS);
    const spent = await cpuMs();
    await sleep(IDLE_MS);
    idle = (await cpuMs()) - spent;
  }
  return { open, scroll, search, memory, idle };
}

/** Runs in the page: a screenful a frame, waiting for pages as they are needed. */
async function scrollPast(entries: number): Promise<number> {
  const list = document.querySelector('.entries')!;
  const distance = entries * document.querySelector('.row')!.parentElement!.offsetHeight;
  const started = performance.now();
  while (list.scrollTop < distance) {
    list.scrollBy(0, list.clientHeight);
    await new Promise(requestAnimationFrame);
  }
  return performance.now() - started;
}

async function seed(dataDir: string, size: number, picture: string): Promise<void> {
  const store = openStore(dataDir, new Events(), () => {});
  const png = await store.files.keep(picture);
  const earlier = await store.files.keep(await drawPage(picture, { marked: 1 }));
  const start = Date.now() - size * 1000;
  const clock = mock.timers;
  clock.enable({ apis: ['Date'], now: start });
  store.transaction(() => {
    for (let index = 0; index < size; index++) {
      const words = [1, 3, 7].map((step) => WORDS[Math.floor(index / step) % WORDS.length]);
      const entry = {
        created_at: start + index * 1000,
        session: `session-${Math.floor(index / 12)}`,
        turn: `turn-${Math.floor(index / 4)}`,
        project: `/home/dev/project-${Math.floor(index / 12) % 20}`,
        files: [`src/Screen${index}.tsx`],
        screen_text: `${words.join(' ')} ${index}`,
        thumbnail: png,
        before_size: PAGE,
        after_size: PAGE,
      };
      const turn = { session: entry.session, turn: entry.turn };
      clock.setTime(entry.created_at);
      store.turns.begin({ ...turn, prompt: `Change the ${words[0]}` });
      store.entries.add(
        checkEntry(entry, {
          reason: `Removed "${words[0]}".`,
          before_png: earlier,
          after_png: png,
        }),
      );
      if (index % 4 === 3) store.turns.end({ ...turn, reply: 'Done.' });
    }
  });
  clock.reset();
  store.close();
}

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
