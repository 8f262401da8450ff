// The gate's promise, against a model of what the agent has really done and what was seen.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isFault } from '../../shared/verdicts.ts';
import { drive, SITES } from './testing/driver.ts';

const ROUTES = ['/', '/cart'];
const root = fc.constantFrom('/shop', '/admin');
const verdict = fc.constantFrom('PASS', 'NO_CHANGE', 'ERROR_SCREEN', 'BROKEN', 'NO_BASELINE');
const look = fc.record({
  ...{ root, verdict, route: fc.constantFrom(...ROUTES, '/new') },
  ...{ host: fc.constantFrom('localhost', '127.0.0.1'), excused: fc.boolean() },
  steps: fc.constantFrom(undefined, undefined, ['fill Count=0'], ['fill Count=5']),
  sighting: fc.constantFrom('shown', 'unseen', 'answered', 'unknown'),
});
const action = fc.oneof(
  fc.constant(['turn']),
  { weight: 2, arbitrary: fc.tuple(fc.constant('edit'), root, fc.boolean()) },
  fc.tuple(fc.constant('baseline'), root),
  { weight: 4, arbitrary: fc.tuple(fc.constant('check'), look) },
  fc.tuple(fc.constant('approve'), fc.nat()),
  { weight: 2, arbitrary: fc.tuple(fc.constant('stopping'), fc.constantFrom('parent', 'child')) },
  fc.constant(['stopped']),
);

function play(actions) {
  const agent = drive();
  /** By project and route: the check that last saw a fault there, which nobody has approved. */
  const faults = new Map();
  /** The views that had a baseline at an edit of their project, and have not been seen since. */
  const unjudged = new Set();
  /** By project: the check that found an owed change missing, which nobody has approved. */
  const unchanged = new Map();
  /** By project: whether the agent was asked for the UI file that is known to have been on no view. */
  const unseen = new Map();
  const checks = [];
  const spent = new Set();
  let nudges = { parent: 0, child: 0 };
  let isTold = true;
  const once = (key) => {
    expect(spent).not.toContain(key);
    if (key) spent.add(key);
  };

  const perform = {
    turn: () => (agent.turn(), (nudges = { parent: 0, child: 0 })),
    baseline: (root) => agent.baseline(root, { routes: ROUTES }),
    edit(root, isUiFile) {
      agent.edit(`${root}/App.${isUiFile ? 'tsx' : 'json'}`, { isUiFile, routes: ROUTES });
      const app = agent.state().apps.find(({ roots }) => roots.includes(root));
      for (const route of app?.baseline ? ROUTES : []) unjudged.add(root + route);
      if (isUiFile) unseen.delete(root);
      isTold = false;
    },
    check({ root, verdict, route, host, excused, steps, sighting }) {
      const expected = excused && verdict === 'NO_CHANGE' ? 'a refactor' : undefined;
      const target = SITES[root].replace('localhost', host);
      const isOwed = agent.state().edits.some((edit) => edit.isUiFile && edit.root === root);
      const path = `${root}/App.tsx`;
      const seen = isOwed || unseen.has(root) ? sighting : 'unknown';
      const isUnseen = seen === 'unseen' || seen === 'answered';
      const account = {
        shown: seen === 'shown' ? [path] : [],
        unseen: isUnseen ? [{ path, root, why: 'No view has it.' }] : [],
        ...(sighting === 'answered' && { reason: 'It needs a printer', isSettled: true }),
      };
      checks.push(agent.check(verdict, { target, route, expected, steps, account }));
      if (isUnseen) unseen.set(root, !!unseen.get(root));
      else if (seen === 'shown' || verdict === 'PASS') unseen.delete(root);
      if (sighting === 'answered' && unseen.has(root)) unseen.set(root, true);

      const view = root + route + (steps ?? '');
      if (isFault(verdict)) faults.set(view, checks.at(-1));
      else faults.delete(view);
      if (verdict === 'NO_BASELINE' && seen === 'shown') unchanged.delete(root);
      if (verdict === 'NO_CHANGE' && isOwed && !expected) unchanged.set(root, checks.at(-1));
      else if (expected || verdict === 'PASS' || isFault(verdict)) unchanged.delete(root);
      unjudged.delete(view);
      isTold = false;
    },
    approve(index) {
      const id = checks[index % checks.length];
      agent.review(id);
      for (const failures of [faults, unchanged]) {
        for (const [where, by] of failures) if (by === id) failures.delete(where);
      }
    },
    stopping(actor) {
      const message = agent.stopping(actor);
      if (message) expect(++nudges[actor]).toBeLessThanOrEqual(2);
      once(message?.match(/<check-\d+>/)?.[0]);
      const isOwed = [...unseen.values()].includes(false);
      if (message?.includes('has not been seen')) {
        expect(isOwed).toBe(true);
        for (const root of unseen.keys()) unseen.set(root, true);
      }
      const isClear = nudges[actor] < 2 && faults.size + unchanged.size === 0;
      if (isOwed && isClear) expect(message).toBeDefined();
    },
    stopped() {
      const { text = '', image } = agent.stopped();
      once(image);
      if (isTold) return expect(text).toBe('');
      if (faults.size + unchanged.size > 0) expect(text).toMatch(/failed with/);
      if (unjudged.size > 0) expect(text).toMatch(/Not looked at|(never|not) checked/);
      expect(/Not seen on any|could not bring/.test(text)).toBe(unseen.size > 0);
      unseen.clear();
      isTold = true;
    },
  };
  for (const [name, ...args] of [...actions, ['stopped']]) {
    perform[name](...args);
    const standing = agent.state().failures.filter((each) => !each.approved);
    const expected = [...faults.values(), ...unchanged.values()];
    expect(standing.map(({ check_id }) => check_id).sort()).toEqual(expected.sort());
  }
  // With nothing new from the agent, the gate soon has nothing more to say.
  agent.turn();
  agent.stopping();
  expect(agent.stopping()).toBeUndefined();
}

test('a failure stands until seen mended or approved, no view goes unjudged and no file unseen untold, and nothing loops', () => {
  const sequences = fc.array(action, { maxLength: 40, size: 'max' });
  fc.assert(fc.property(sequences, play), { seed: 7, numRuns: 500 });
});
