// The store alone, at 100,000 entries beside 10,000.
import { mkdtempSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Events } from '../../src/main/events.ts';
import { inboxHandlers } from '../../src/main/history/inbox.ts';
import { pageOf } from '../../src/main/history/turns.ts';
import { openStore, type Store } from '../../src/main/store/index.ts';
import type { HistoryQuery } from '../../src/shared/history.ts';
import { checkEntry } from '../../src/testing/entries.ts';
import { race, type Row } from '../measure.ts';

const WORDS = 'cart total order place checkout profile settings search 订单 корзина'.split(' ');

const QUERIES: Record<string, HistoryQuery> = {
  'Filtering by verdict and project': { verdicts: ['BLANK'], project: '/project-3' },
  'Searching for a common word': { search: 'checkout' },
  'Searching for two characters': { search: '订单' },
  'Searching for a word that only the oldest entry has': { search: 'needle' },
};

const open = (folder: string) => openStore(folder, new Events(), console.error);

export default async function (): Promise<Row[]> {
  const root = mkdtempSync(path.join(os.tmpdir(), 'glance-bench-'));
  const rows: Row[] = [];
  async function add<T>(what: string, [small, large]: T[], work: (subject: T) => unknown) {
    const times = await race({ peer: () => work(small), ours: () => work(large) }, { rounds: 101 });
    rows.push({ what: `${what}, 100,000 entries`, beside: '10,000', ...times, goal: 1.5 });
  }
  try {
    const folders = [10_000, 100_000].map((count) => seed(path.join(root, `${count}`), count));
    await add('Opening the store and its first page', folders, (folder) => {
      const store = open(folder);
      firstScreen(store);
      store.close();
    });
    const stores = folders.map(open);
    for (const [what, query] of Object.entries(QUERIES)) {
      await add(what, stores, (store) => pageOf(store, { ...query, limit: 50 }));
    }
    for (const store of stores) store.close();
    return rows;
  } finally {
    rmSync(root, { recursive: true });
  }
}

const firstScreen = (store: Store) => [
  pageOf(store, { limit: 50 }),
  inboxHandlers(store)['inbox.list']({ keep: [] }),
  store.entries.projects(),
  store.usage(),
];

function seed(folder: string, count: number): string {
  const store = open(folder);
  const start = Date.now() - count * 1000;
  const entryAt = (n: number) =>
    checkEntry(
      {
        created_at: start + n * 1000,
        session: `session-${Math.floor(n / 20)}`,
        project: `/project-${n % 7}`,
        files: [`src/View${n % 300}.tsx`],
        screen_text: n === 0 ? 'needle' : `${WORDS[n % 10]} ${WORDS[n % 9]} ${n}`,
      },
      { verdict: n % 11 === 0 ? 'BLANK' : 'PASS', failing: n % 11 === 0 },
    );
  for (let first = 0; first < count; first += 1000) {
    store.transaction(() => {
      for (let n = first; n < first + 1000; n++) store.entries.add(entryAt(n));
    });
  }
  store.close();
  return folder;
}
