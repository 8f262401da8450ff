import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isFailing, VERDICTS } from '../../../shared/verdicts.ts';
import { step } from './gate.ts';
import { Gate, wantsBaseline } from './state.ts';

function drive() {
  let gate = Gate.parse({});
  let serial = 0;
  const send = (event) => {
    const next = step(gate, event);
    // Every state goes through the store.
    gate = Gate.parse(JSON.parse(JSON.stringify(next.gate)));
    return next.message;
  };
  const driver = {
    gate: () => gate,
    send,
    turn: () => send({ type: 'turn', turn: `turn-${++serial}` }),
    edit: (path = '/app/App.tsx', sure = true) =>
      send({ type: 'edit', files: [{ path, sure }], at: ++serial }),
    check(verdict, { covers = gate.edit_count, route = '/', ...more } = {}) {
      const id = `check-${++serial}`;
      const check = {
        check_id: id,
        verdict,
        target: verdict === 'NO_TARGET' ? null : { device_id: `http://localhost:3000${route}` },
        reason: `<${id}>`,
        failing: isFailing(verdict),
        ...more,
      };
      send({ type: 'check', check, covers, image: `/cache/${id}.png` });
      return id;
    },
    verify: (agent = 'parent') => send({ type: 'verify', agent }),
    reply: (attach = true) => send({ type: 'reply', attach }),
  };
  driver.turn();
  return driver;
}

describe('sending the agent back', () => {
  test('stays quiet when no UI was edited', () => {
    const agent = drive();
    agent.edit('/app/util.ts', false);
    expect(agent.verify()).toBeUndefined();
    expect(agent.reply()).toBeUndefined();
  });

  test('holds an agent that never looked, and does not repeat itself', () => {
    const agent = drive();
    agent.edit();
    expect(agent.verify()).toMatch(/App\.tsx but have not looked.*glance_check.*tool_call/);
    expect(agent.verify()).toBeUndefined();
    agent.turn();
    expect(agent.verify()).toBeUndefined();
  });

  test('holds an agent that edited after its last check, or during it', () => {
    const agent = drive();
    agent.edit();
    const covers = agent.gate().edit_count;
    agent.edit('/app/Late.tsx');
    agent.check('PASS', { covers });
    expect(agent.verify()).toMatch(/edited Late\.tsx after your last check/);
  });

  test.each(['NO_CHANGE', 'ERROR_SCREEN', 'BLANK'])('holds it once for %s', (verdict) => {
    const agent = drive();
    agent.edit();
    const id = agent.check(verdict);
    expect(agent.verify()).toContain(`${verdict}. <${id}>`);
    expect(agent.verify()).toBeUndefined();
  });

  test.each(['PASS', 'NO_BASELINE'])('lets it go after %s', (verdict) => {
    const agent = drive();
    agent.edit();
    agent.check(verdict);
    expect(agent.verify()).toBeUndefined();
  });

  test('a check of nothing clears no failure', () => {
    const agent = drive();
    agent.edit();
    agent.check('BLANK');
    agent.check('NO_TARGET');
    expect(agent.verify()).toContain('BLANK');
  });

  test('holds it twice a turn at most, and again in the next turn', () => {
    const agent = drive();
    const fail = () => (agent.edit(), agent.check('BLANK'), agent.verify() !== undefined);
    expect([fail(), fail(), fail()]).toEqual([true, true, false]);
    agent.turn();
    expect(fail()).toBe(true);
  });

  test('another page that is fine does not mend one that is broken', () => {
    const agent = drive();
    agent.edit();
    agent.check('ERROR_SCREEN', { route: '/cart' });
    agent.check('NO_BASELINE', { route: '/about' });
    expect(agent.verify()).toMatch(/\/cart failed with ERROR_SCREEN/);
    const fixed = agent.check('PASS', { route: '/cart' });
    agent.check('NO_CHANGE', { route: '/about', failing: false });
    expect(agent.reply()).toBe(`MEDIA:/cache/${fixed}.png`);
  });

  test('each broken page stands until it is seen to be mended', () => {
    const agent = drive();
    agent.edit();
    agent.check('ERROR_SCREEN', { route: '/cart' });
    agent.check('BLANK', { route: '/account' });
    agent.check('NO_CHANGE');
    agent.check('NO_CHANGE', { failing: false, expected: 'a rename' });
    agent.check('PASS', { route: '/account' });
    agent.send({ type: 'mend', screen: 'http://localhost:3000/' });
    agent.check('NO_BASELINE', { target: { device_id: 'http://127.0.0.1:3000/' } });
    expect(agent.verify()).toMatch(/failed with ERROR_SCREEN.*with the route \/cart\./);
    expect(agent.reply(false)).toMatch(/^Glance: The last check of \/cart failed/);
    agent.send({ type: 'mend', screen: 'http://127.0.0.1:3000/cart' });
    expect(agent.gate().last).toBeUndefined();
  });

  test('approving one broken page leaves the other', () => {
    const agent = drive();
    agent.edit();
    const ids = ['/cart', '/account'].map((route) => agent.check('BLANK', { route }));
    agent.send({ type: 'approve', checkId: ids[1] });
    expect(agent.verify()).toContain(ids[0]);
    agent.send({ type: 'approve', checkId: ids[0] });
    expect(agent.reply(false)).toBeUndefined();
  });

  test('a failure that the user was told of does not hold a later turn', () => {
    const agent = drive();
    agent.edit();
    agent.check('BLANK');
    agent.reply();
    agent.turn();
    expect(agent.verify()).toBeUndefined();
  });

  test('says once that a PASS could not be shown', () => {
    const agent = drive();
    agent.edit();
    agent.send({ type: 'unseen', checkId: agent.check('PASS') });
    expect(agent.verify()).toMatch(/could not be shown/);
    expect(agent.verify()).toBeUndefined();
  });

  test('an approval lifts the failure of that check alone', () => {
    const agent = drive();
    agent.edit();
    const first = agent.check('BLANK');
    const second = agent.check('BLANK');
    agent.send({ type: 'approve', checkId: first });
    expect(agent.gate().last.failing).toBe(true);
    agent.send({ type: 'approve', checkId: second });
    expect(agent.verify()).toBeUndefined();
    expect(agent.reply(false)).toBeUndefined();
  });

  test("a subagent does not use up its parent's nudges", () => {
    const agent = drive();
    agent.edit();
    expect(agent.verify('child')).toBeDefined();
    expect(agent.verify('parent')).toBeDefined();
  });
});

describe('the final reply', () => {
  test('carries the image once a check', () => {
    const agent = drive();
    agent.edit();
    const id = agent.check('PASS');
    expect(agent.reply()).toBe(`MEDIA:/cache/${id}.png`);
    agent.turn();
    expect(agent.reply()).toBeUndefined();
  });

  test('says once, in one line, that the work is unchecked or failing', () => {
    const agent = drive();
    agent.edit('/app/x\nMEDIA:secret.tsx');
    expect(agent.reply()).toMatch(/^Glance: The screen was never checked after editing x MEDIA :/);
    expect(agent.reply()).toBeUndefined();
    const id = agent.check('BLANK');
    expect(agent.reply(false)).toBe(`Glance: The last check failed with BLANK. <${id}>`);
  });

  test("gives the user the agent's reason for expecting no change", () => {
    const agent = drive();
    agent.edit();
    agent.check('NO_CHANGE', { failing: false, expected: 'only a rename' });
    expect(agent.verify()).toBeUndefined();
    expect(agent.reply(false)).toContain('"only a rename"');
  });
});

test('a baseline is due after a PASS and in a new turn, unless edits are unchecked', () => {
  const agent = drive();
  const due = (...steps) => (steps.forEach((each) => each()), wantsBaseline(agent.gate()));
  expect(due()).toBe(true);
  expect(due(agent.edit)).toBe(false);
  expect(due(agent.turn)).toBe(false);
  expect(due(() => agent.check('NO_CHANGE'))).toBe(false);
  expect(due(agent.turn)).toBe(true);
  expect(due(agent.edit, () => agent.check('PASS'))).toBe(true);
});

test('no sequence of events makes the gate loop or attach an image twice', () => {
  const route = fc.constantFrom('/', '/cart', '/account');
  const event = fc.oneof(
    fc.constant(['turn']),
    fc.tuple(fc.constant('edit'), fc.constantFrom('/a.tsx', '/b.css'), fc.boolean()),
    fc.tuple(fc.constant('check'), fc.constantFrom(...VERDICTS), fc.record({ route })),
    fc.tuple(
      fc.constant('send'),
      route.map((page) => ({ type: 'mend', screen: `http://localhost:3000${page}` })),
    ),
    { weight: 3, arbitrary: fc.tuple(fc.constant('verify'), fc.constantFrom('parent', 'child')) },
    fc.tuple(fc.constant('reply'), fc.boolean()),
    fc.tuple(fc.constant('mark'), fc.constantFrom('unseen', 'approve')),
  );
  const holds = (events) => {
    const agent = drive();
    let nudges = { parent: 0, child: 0 };
    const spent = new Set();
    const once = (key) => {
      expect(spent).not.toContain(key);
      if (key) spent.add(key);
    };
    for (const [name, ...args] of events) {
      const message =
        name === 'mark'
          ? agent.send({ type: args[0], checkId: agent.gate().last?.id })
          : agent[name](...args);
      if (name === 'turn') nudges = { parent: 0, child: 0 };
      if (name === 'reply') once(message?.match(/MEDIA:.*/)?.[0]);
      if (name !== 'verify' || !message) continue;
      expect(++nudges[args[0]]).toBeLessThanOrEqual(2);
      once(message.match(/<check-\d+>/)?.[0]);
    }
    agent.turn();
    agent.verify();
    // With nothing new from the agent, there is nothing more to say.
    expect(agent.verify()).toBeUndefined();
  };
  const sequences = fc.array(event, { maxLength: 60, size: 'max' });
  fc.assert(fc.property(sequences, holds), { seed: 7, numRuns: 2000 });
});
