import { expect, test } from 'vitest';
import { judgeViews } from './judge-views.ts';

const planned = (route, more = {}) => ({ view: { target: 'http://localhost/', route, ...more } });

async function startedWithLead(plan) {
  const started = [];
  const lead = Promise.withResolvers();
  const judging = judgeViews(plan, Date.now() + 60_000, async (each) => {
    started.push(plan.indexOf(each));
    await lead.promise;
    return { ...each, after: { signals: {} }, judgement: { verdict: 'PASS' } };
  });
  const early = [...started];
  lead.resolve();
  expect((await judging).judged.map(({ view }) => view)).toEqual(plan.map(({ view }) => view));
  return early;
}

test('a second width loads beside the first view, and other pages after it', async () => {
  const phone = planned('/', { viewport: { width: 390, height: 844 } });
  expect(await startedWithLead([planned('/'), planned('/cart'), phone])).toEqual([0, 2]);
});

test('steps wait for the first view, whose data they may change', async () => {
  expect(await startedWithLead([planned('/'), planned('/', { steps: ['click Buy'] })])).toEqual([
    0,
  ]);
});

test.each([
  [['/cart'], ['/ 1280', '/cart 1280', '/cart 390']],
  [
    ['/', '/cart'],
    ['/ 1280', '/cart 1280'],
  ],
  [[], ['/ 1280', '/cart 1280']],
])('the widths go to the page where the edit shows, which is %j', async (changed, views) => {
  const viewport = { width: 1280, height: 800 };
  const plan = [{ ...planned('/', { viewport }), isGuess: true }, planned('/cart', { viewport })];
  const { judged } = await judgeViews(plan, Date.now() + 60_000, async (each) => {
    const verdict = changed.includes(each.view.route) ? 'PASS' : 'NO_CHANGE';
    return { ...each, after: { signals: {} }, judgement: { verdict } };
  });
  expect(judged.map(({ view }) => `${view.route} ${view.viewport.width}`)).toEqual(views);
});
