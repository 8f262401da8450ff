import { expect, test } from 'vitest';
import { appOf, filesOf, wantsBaseline, watchOf } from './queries.ts';
import { drive, SITES } from './testing/driver.ts';

const takenAt = (agent) => appOf(agent.state(), '/shop')?.baseline?.at;
const earlierOf = (agent, route) =>
  watchOf(agent.state(), { target: SITES['/shop'], route })?.earlier?.at;

test('a baseline is due after a PASS and in a new turn, unless edits are unchecked', () => {
  const agent = drive();
  const due = (...steps) => (
    steps.forEach((each) => each()),
    wantsBaseline(agent.state(), '/shop')
  );
  expect(due()).toBe(true);
  expect(due(agent.edit)).toBe(false);
  expect(due(agent.turn)).toBe(false);
  expect(due(() => agent.check('NO_CHANGE'))).toBe(false);
  expect(due(agent.turn)).toBe(true);
  expect(due(agent.edit, () => agent.check('PASS'))).toBe(true);
});

test('one that was asked for is kept by the next edit, until a new turn', () => {
  const agent = drive();
  const asked = agent.baseline();
  agent.edit();
  expect(takenAt(agent)).toBe(asked);
  agent.check('PASS');
  const again = agent.baseline();
  agent.turn();
  agent.edit();
  expect(takenAt(agent)).toBeGreaterThan(again);
});

test('a view that is failing or unjudged keeps its old baseline beside the new one', () => {
  const agent = drive();
  agent.edit('/shop/App.tsx', { routes: ['/cart', '/about'] });
  const first = takenAt(agent);
  agent.check('ERROR_SCREEN', { route: '/cart', also: { '/': 'PASS' } });
  agent.baseline('/shop', { routes: ['/cart', '/about'] });
  agent.baseline('/shop', { routes: ['/cart', '/about'] });
  const earlier = ['/', '/cart', '/about'].map((route) => earlierOf(agent, route));
  expect(earlier).toEqual([undefined, first, first]);
  expect(filesOf(agent.state())).toContain(`${first}.png`);

  agent.check('PASS', { route: '/cart', also: { '/about': 'NO_CHANGE' } });
  expect(filesOf(agent.state())).not.toContain(`${first}.png`);
});

test('a before that was drawn for an older baseline is not added to the new one', () => {
  const agent = drive();
  const at = agent.baseline();
  agent.baseline();
  const snapshot = { id: 'late', image: 'late.png', details: 'late.json' };
  agent.send({ type: 'snapshot', view: { target: SITES['/shop'], route: '/a' }, snapshot, at });
  expect(filesOf(agent.state())).not.toContain('late.png');
});
