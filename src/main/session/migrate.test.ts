import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { migrate } from './migrate.ts';
import { appOf, failureOf } from './queries.ts';
import { reduce } from './reduce.ts';
import { keyOf } from '../views/view.ts';

const file = path.join(import.meta.dirname, 'testing', 'released-states', '0.1.0.json');
const released = () => JSON.parse(readFileSync(file, 'utf8'));
const view = { target: 'http://127.0.0.1:5173/', viewport: { width: 390, height: 844 } };

test('a session of release 0.1.0 keeps its baseline, its failure and all else', async () => {
  const stored = released();
  const kept = [];
  const state = await migrate(stored, async (details) => `/data/${kept.push(details)}.json`);
  expect(appOf(state, '/shop').baseline.snapshots[keyOf(view)]).toEqual({
    ...{ id: 'frame', image: '/data/images/before.png', details: '/data/1.json' },
  });
  const [{ look, flicker }] = stored.baselines;
  expect(kept).toEqual([{ signals: look.signals, flicker }]);
  expect(failureOf(state, view)).toMatchObject({ verdict: 'BLANK', turn: 'turn-2', raised: true });
  expect(state).toMatchObject({
    edits: [{ path: '/shop/src/App.tsx', root: '/shop', isUiFile: true, checked: true }],
    nudges: [{ actor: 'session', times: 1 }],
    named: { target: 'http://localhost:5173/', root: '/shop' },
    ...{ turn: 'turn-2', announced: stored.announced, routes: ['/cart'] },
  });
  expect(reduce(state, { type: 'stopped', noticeId: 'n' }, 0).effects).toEqual(
    expect.arrayContaining([
      {
        type: 'to_user',
        text: 'The last check failed with BLANK. Nothing is drawn on the screen.',
      },
      { type: 'attach', image: stored.gate.last.image },
    ]),
  );
  expect(await migrate(JSON.parse(JSON.stringify(state)), fail)).toEqual(state);
});

test('its other broken pages stand too', async () => {
  const stored = released();
  stored.gate.broken = [{ ...stored.gate.last, id: 'cart', screen: 'http://localhost:5173/cart' }];
  const state = await migrate(stored, async () => '/data/1.json');
  expect(failureOf(state, { ...view, route: '/cart' }).check_id).toBe('cart');
});

test('a state of no release is none', async () => {
  expect(await migrate({ gate: 3 }, fail)).toBeUndefined();
});

const fail = () => Promise.reject(new Error('Nothing was to be stored.'));
