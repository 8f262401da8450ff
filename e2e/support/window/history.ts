// A morning's work by three agents, written straight into a data folder.
//
//   green    Claude Code, shop   `junk` (BROKEN, mended), `green` (PASS, with two files not seen)
//   prices   Claude Code, shop   `long` (BROKEN on a long page, standing)
//   tidy     Hermes, cart-app    `crash` (ERROR_SCREEN, mended), `removed` (PASS)
//   spacing  Hermes, cart-app    `notice`
//   tests    Codex, api          edits alone
import path from 'node:path';
import { mock } from 'node:test';
import sharp from 'sharp';
import { Events } from '../../../src/main/events.ts';
import { openStore, type Store } from '../../../src/main/store/index.ts';
import type {
  Check,
  CheckedView,
  Defect,
  Finding,
  TriedControl,
} from '../../../src/shared/check.ts';
import type { Entry } from '../../../src/shared/history.ts';
import { checkEntry, noticeEntry } from '../../../src/testing/entries.ts';
import { fixturePair } from './scenes.ts';
import { drawShop, type Shop } from './shop.ts';

export const PROMPTS = {
  green: 'Make the order button green, and charge $5 for delivery',
  prices: 'Raise the price of the house blend',
  tidy: 'Take the order button off the cart screen',
  spacing: 'Give the cart more room to breathe',
  tests: 'Add a test for the delivery fee',
};
export type TurnName = keyof typeof PROMPTS;

const REPLY =
  'The button is now **green**, and delivery costs $5.\n\n- The total includes the fee, in `basket.js`\n- I checked it on a phone and in dark mode';
export const ERROR_TEXT = "Render Error\nProperty 'total' doesn't exist";

/** Returns the id of each turn. The projects are folders of `root`. */
export async function seedHistory(
  dataDir: string,
  root: string,
): Promise<Record<TurnName, string>> {
  const store = openStore(dataDir, new Events(), () => {});
  const [shop, phone] = await Promise.all([shopChecks(store), phoneChecks(store)]);
  mock.timers.enable({ apis: ['Date'], now: Date.now() - 60 * 60_000 });
  const ids = {} as Record<TurnName, string>;

  function play(turn: TurnName, agent: string, name: string, entries: Entry[], files: string[][]) {
    const origin = { session: `${agent}-session`, turn, agent, project: path.join(root, name) };
    const tell = (
      kind: 'edit' | 'check' | 'sent_back',
      text: string,
      entry_id: string | null,
      finding?: Finding,
    ) => store.story.add(origin.session, turn, { at: Date.now(), kind, text, entry_id, finding });
    const edits = files.map(([file, before, after]) => {
      return { path: path.join(origin.project, file), before: before || null, after };
    });
    store.turns.begin({ ...origin, prompt: PROMPTS[turn] });
    for (const entry of entries) {
      tell('edit', `Edited ${files[0][0]}`, null);
      mock.timers.tick(100_000);
      store.entries.add({ ...entry, ...origin, files: [edits[0].path], created_at: Date.now() });
      if (entry.kind !== 'check') continue;
      const { verdict, reason } = entry.check;
      tell('check', `${verdict}: ${reason}`, entry.id, { code: verdict, text: reason });
      if (entry.check.failing) tell('sent_back', 'Fix it, then call glance_check.', entry.id);
    }
    store.turns.noteFiles(origin.session, turn, edits);
    store.turns.end({ ...origin, reply: turn === 'green' ? REPLY : 'Done.' });
    mock.timers.tick(300_000);
    ids[turn] = store.turns.get(origin)!.id;
  }

  try {
    store.transaction(() => {
      play('tests', 'codex', 'api', [], [['fee.test.ts', '', "test('the fee', () => {});\n"]]);
      play('tidy', 'hermes', 'cart-app', phone, [['Checkout.tsx', '<Order />\n', '\n']]);
      const text = 'The screen was never checked after editing Cart.tsx.';
      const notice = noticeEntry({ id: 'notice', text });
      play('spacing', 'hermes', 'cart-app', [notice], [['Cart.tsx', 'gap: 4\n', 'gap: 12\n']]);
      const css = (colour: string) => `.order {\n  background: ${colour};\n  color: #fff;\n}\n`;
      play('green', 'claude', 'shop', shop.slice(0, 2), [
        ['basket.css', css('#18202f'), css('#15803d')],
        ['basket.js', 'const delivery = 0;\n', 'const delivery = 5;\n'],
        ['.env', 'FEE=0\n', 'FEE=5\n'],
      ]);
      play('prices', 'claude', 'shop', shop.slice(2), [
        ['prices.js', 'blend: 14\n', 'blend: 19\n'],
      ]);
      store.entries.markMended('crash', 'removed');
      store.entries.markMended('junk', 'green');
    });
  } finally {
    mock.timers.reset();
    store.close();
  }
  return ids;
}

async function shopChecks(store: Store): Promise<Entry[]> {
  async function look(route: string, from: Shop, change: Partial<Shop>) {
    const files = [store.files.scratch('png'), store.files.scratch('png')];
    const [, at] = await Promise.all([
      drawShop(files[0], from),
      drawShop(files[1], { ...from, ...change }),
    ]);
    const [before_png, after_png] = await Promise.all(files.map((file) => store.files.keep(file)));
    const scheme = from.dark ? 'dark' : 'light';
    const view: CheckedView = {
      ...{ key: `${route} ${from.width} ${scheme}`, route, scheme, steps: [] },
      ...{ viewport: { width: from.width, height: 800 }, url: `http://localhost:5173${route}` },
      ...{ before_png, after_png, before_size: at.size, after_size: at.size },
      ...{ verdict: 'NO_CHANGE', reason: 'Nothing changed.', changes: [] },
    };
    return { view, at };
  }
  const junk = ({ view, at }: Awaited<ReturnType<typeof look>>): Defect => {
    return {
      kind: 'junk_text',
      text: '"$NaN" (.total) shows on the page: a number could not be worked out.',
      gist: '"$NaN" shows on the page.',
      source: { file: 'prices.js', line: 1 },
      region: at.total,
      selector: '.total',
      view: view.key,
      new: true,
    };
  };
  const broken = { verdict: 'BROKEN', reason: '"$NaN" (.total) shows on the page.' } as const;

  const delivery = 'Delivery is $5.00 this week';
  const first = await look('/basket', { width: 1280 }, { delivery, total: '$NaN' });
  const passes = await Promise.all(
    [{ width: 1280 }, { width: 390 }, { width: 1280, dark: true }].map(async (from) => {
      const { view, at } = await look('/basket', from, {
        delivery,
        total: '$47.00',
        button: '#15803d',
      });
      const changes: CheckedView['changes'] = [
        {
          kind: 'recoloured',
          region: at.button,
          text_after: 'Place order',
          colour_before: '#18202f',
          colour_after: '#15803d',
          source: { file: 'basket.css', line: 2 },
        },
        {
          kind: 'text',
          region: at.total,
          text_before: '$42.00',
          text_after: '$47.00',
          source: { file: 'basket.js', line: 1 },
        },
        {
          kind: 'text',
          region: at.delivery,
          text_before: 'Delivery is free this week',
          text_after: delivery,
        },
      ];
      const reason = '"Place order" went from #18202f to #15803d. "free" became "$5.00".';
      return { ...view, verdict: 'PASS' as const, reason, changes };
    }),
  );
  const about = await look('/about', { width: 1280, things: 1 }, {});
  const long = await look('/catalogue', { width: 1280, things: 60 }, { dearer: 44, total: '$NaN' });
  // At a phone's width the total comes last, thousands of pixels down.
  const narrow = await look('/catalogue', { width: 390, things: 60 }, { total: '$NaN' });
  const changes = [
    {
      kind: 'text' as const,
      region: long.at.price(44),
      text_before: '$14.00',
      text_after: '$19.00',
    },
  ];
  const old: Defect = { ...junk(long), kind: 'clipped', gist: '"Basket" is cut off.', new: false };
  const warnings = ['The screen never came to rest, so this is one moment of it.'];
  return Promise.all([
    entryOf(store, 'junk', [{ ...first.view, ...broken }], { defects: [junk(first)] }),
    entryOf(store, 'green', [...passes, about.view], {
      unseen: ['Receipt.tsx', 'Gift.tsx'].map((file) => ({ file, why: 'No view drew it.' })),
      controls: [
        {
          ...{ name: 'button "Place order"', steps: ['click "Place order"'], outcome: 'changed' },
          ...{ view: passes[1].key, region: null },
          before: [{ kind: 'sends', text: 'sends POST /orders' }],
          after: [{ kind: 'shows', text: 'shows "Choose a day"' }],
        } as TriedControl,
      ],
    }),
    entryOf(
      store,
      'long',
      [
        { ...long.view, ...broken, changes },
        { ...narrow.view, ...broken },
      ],
      {
        defects: [junk(long), old, junk(narrow)],
        warnings,
        settled: false,
      },
    ),
  ]);
}

function phoneChecks(store: Store): Promise<Entry[]> {
  const size = { width: 1206, height: 2622 };
  const target = { platform: 'ios', device_id: 'simulator', name: 'iPhone 17' } as const;
  async function entry(id: string, name: string, found: Partial<CheckedView>, more = {}) {
    const { before, after } = fixturePair(name);
    const view = {
      ...{ key: 'simulator', route: null, viewport: null, scheme: null, steps: [], url: null },
      ...{ before_png: await store.files.keep(before), after_png: await store.files.keep(after) },
      ...{ before_size: size, after_size: size, changes: [], ...found },
    } as CheckedView;
    return entryOf(store, id, [view], { target, ...more });
  }
  const region = { x: 0.05, y: 0.812, w: 0.9, h: 0.062 };
  const changes = [{ kind: 'removed' as const, region, text_before: 'Place order' }];
  return Promise.all([
    entry(
      'crash',
      'render-error',
      { verdict: 'ERROR_SCREEN', reason: "React Native's LogBox is open." },
      { error_text: ERROR_TEXT },
    ),
    entry('removed', 'button-removed', {
      verdict: 'PASS',
      reason: 'Removed "Place order".',
      changes,
    }),
  ]);
}

async function entryOf(store: Store, id: string, views: CheckedView[], more: Partial<Check> = {}) {
  const [{ verdict, reason, changes, before_png, after_png, before_size, after_size }] = views;
  const small = store.files.scratch('png');
  await sharp(after_png).resize(120, 120, { position: 'right top' }).toFile(small);
  return checkEntry(
    { id, before_size, after_size, thumbnail: await store.files.keep(small) },
    {
      verdict,
      reason,
      changes,
      before_png,
      after_png,
      views,
      failing: verdict !== 'PASS',
      ...more,
    },
  );
}
