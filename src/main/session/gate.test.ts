import { describe, expect, test } from 'vitest';
import { drive, SITES } from './testing/driver.ts';

describe('sending the agent back', () => {
  test('stays quiet when no UI was edited', () => {
    const agent = drive();
    agent.edit('/tools/util.ts', { isUiFile: false });
    expect(agent.stopping()).toBeUndefined();
    expect(agent.stopped()).toEqual({});
  });

  test('holds an agent that never looked, and does not repeat itself', () => {
    const agent = drive();
    agent.edit();
    expect(agent.stopping()).toMatch(/App\.tsx but have not looked.*glance_check/);
    expect(agent.stopping()).toBeUndefined();
    agent.turn();
    expect(agent.stopping()).toBeUndefined();
  });

  test('does not ask for a look that cannot be had', () => {
    const agent = drive();
    agent.edit();
    expect(agent.stopping('parent', ['/shop'])).toBeUndefined();
  });

  test('holds an agent that edited after its last check, or during it', () => {
    const agent = drive();
    agent.edit();
    const covers = agent.state().edit_count;
    agent.edit('/shop/Late.tsx');
    agent.check('PASS', { covers });
    expect(agent.stopping()).toMatch(/edited Late\.tsx after your last check/);
  });

  test.each(['NO_CHANGE', 'ERROR_SCREEN', 'BLANK', 'BROKEN'])('holds it once for %s', (verdict) => {
    const agent = drive();
    agent.edit();
    const id = agent.check(verdict);
    expect(agent.stopping()).toContain(`${verdict}. <${id}>`);
    expect(agent.stopping()).toBeUndefined();
  });

  test.each(['PASS', 'NO_BASELINE'])('lets it go after %s', (verdict) => {
    const agent = drive();
    agent.edit();
    agent.check(verdict);
    expect(agent.stopping()).toBeUndefined();
  });

  test('says that a failing view which the last check left out may be mended', () => {
    const agent = drive();
    agent.edit();
    agent.check('BLANK', { route: '/cart' });
    agent.edit();
    agent.check('PASS');
    expect(agent.stopping()).toMatch(/BLANK.*may have mended it\. To find out, .*route \/cart/);
  });

  test('holds it twice a turn at most, and again in the next turn', () => {
    const agent = drive();
    const fail = () => (agent.edit(), agent.check('BLANK'), agent.stopping() !== undefined);
    expect([fail(), fail(), fail()]).toEqual([true, true, false]);
    agent.turn();
    expect(fail()).toBe(true);
  });

  test('says once that a PASS could not be shown', () => {
    const agent = drive();
    agent.edit();
    agent.send({ type: 'image_not_shown', checkId: agent.check('PASS') });
    expect(agent.stopping()).toMatch(/could not be shown/);
    expect(agent.stopping()).toBeUndefined();
  });

  test("a subagent does not use up its parent's nudges", () => {
    const agent = drive();
    agent.edit();
    expect(agent.stopping('child')).toBeDefined();
    expect(agent.stopping('parent')).toBeDefined();
  });

  test('names a mistake in .glance.json once, and then leaves it to the user', () => {
    const agent = drive();
    agent.send({ type: 'trouble', trouble: { kind: 'config', text: 'It has a typo.' } });
    expect(agent.stopping()).toMatch(/^It has a typo\. Correct that/);
    expect(agent.stopping()).toBeUndefined();
    expect(agent.stopped().text).toBe('It has a typo.');
  });

  test('gives the arguments that return to a view with steps', () => {
    const agent = drive();
    agent.edit();
    const viewport = { width: 390, height: 844 };
    agent.check('ERROR_SCREEN', { route: '/cart', viewport, steps: ['click Pay'] });
    expect(agent.stopping()).toContain(
      'with the route /cart, the viewport 390x844 and the steps ["click Pay"].',
    );
  });
});

describe('a failure', () => {
  test('stands until its own view is seen mended', () => {
    const agent = drive();
    agent.edit();
    const first = agent.check('ERROR_SCREEN', { route: '/cart' });
    const again = agent.check('ERROR_SCREEN', { route: '/cart' });
    agent.check('BLANK', { route: '/account' });
    agent.check('NO_CHANGE', { expected: 'a rename' });
    agent.check('PASS', { route: '/account' });
    agent.check('PASS', { route: '/cart', viewport: { width: 390, height: 844 } });
    agent.check('NO_BASELINE', { target: 'http://127.0.0.1:3000/' });
    expect(agent.stopping()).toMatch(/failed with ERROR_SCREEN.*with the route \/cart\./);
    expect(agent.stopped().text).toMatch(/^The last check of \/cart failed/);

    const by = agent.check('PASS', { target: 'http://127.0.0.1:3000/', route: '/cart' });
    expect(agent.state().failures).toEqual([]);
    const mended = agent.effects.filter(({ type }) => type === 'mended');
    expect(mended.map(({ entryId }) => entryId)).toEqual([again, first, expect.any(String)]);
    expect(mended[0].by).toBe(by);
  });

  test.each([{ route: '/new' }, { target: 'http://127.0.0.1:3000/', route: '/new' }])(
    'of NO_CHANGE outlasts a look at %j, which has no before',
    (elsewhere) => {
      const agent = drive();
      agent.edit();
      agent.check('NO_CHANGE');
      agent.check('NO_BASELINE', elsewhere);
      expect(agent.stopping()).toContain('NO_CHANGE');
    },
  );

  test('of NO_CHANGE ends when any view of its app shows the change', () => {
    const agent = drive();
    agent.edit();
    agent.check('NO_CHANGE');
    agent.check('PASS', { steps: ['click Menu'] });
    expect(agent.stopping()).toBeUndefined();
  });

  test.each(['BLANK', 'NO_CHANGE'])(
    'of %s outlasts an edit and a PASS in another app',
    (verdict) => {
      const agent = drive();
      agent.edit();
      const id = agent.check(verdict);
      agent.edit('/admin/App.tsx');
      agent.check('PASS', { target: SITES['/admin'] });
      expect(agent.stopping()).toContain(id);
    },
  );

  test('follows its server to another port', () => {
    const agent = drive();
    agent.edit();
    agent.check('BLANK', { route: '/cart' });
    agent.send({ type: 'move', from: SITES['/shop'], to: 'http://localhost:3001/' });
    expect(agent.stopping()).toContain('http://localhost:3001/cart');
    agent.check('PASS', { target: 'http://localhost:3001/', route: '/cart' });
    expect(agent.state().failures).toEqual([]);
  });

  test('that the user was told of does not hold a later turn', () => {
    const agent = drive();
    agent.edit();
    agent.check('BLANK');
    agent.stopped();
    agent.turn();
    expect(agent.stopping()).toBeUndefined();
    expect(agent.stopped()).toEqual({});
  });

  test('is lifted by the approval of its own check, which can be undone', () => {
    const agent = drive();
    agent.edit();
    const [stale, cart] = [1, 2].map(() => agent.check('BLANK', { route: '/cart' }));
    const home = agent.check('BLANK');
    agent.review(stale);
    agent.review(home);
    agent.review(cart);
    expect(agent.stopping()).toBeUndefined();
    agent.review(cart, false);
    expect(agent.stopping()).toContain(cart);
  });
});

test("a check of one app leaves another's edits unchecked", () => {
  const agent = drive();
  agent.edit('/admin/Users.tsx');
  agent.edit('/shop/Cart.tsx');
  agent.check('PASS');
  expect(agent.stopping()).toMatch(/^You edited Users\.tsx after/);
});

describe('the final reply', () => {
  test('carries the image once a check, and that of the page which changed', () => {
    const agent = drive();
    agent.edit();
    const id = agent.check('PASS');
    agent.check('NO_CHANGE', { route: '/about' });
    expect(agent.stopped()).toEqual({ image: `/${id}.png` });
    agent.turn();
    expect(agent.stopped()).toEqual({});
  });

  test('says once, in one line, that the work is unchecked or failing', () => {
    const agent = drive();
    agent.edit('/shop/x\nMEDIA:secret.tsx');
    expect(agent.stopped().text).toMatch(/^The screen was never checked after editing x MEDIA :/);
    expect(agent.stopped()).toEqual({});
    const id = agent.check('BLANK');
    expect(agent.stopped().text).toBe(`The last check failed with BLANK. <${id}>`);
  });

  test('says that Glance looked because the agent had not', () => {
    const agent = drive();
    agent.edit();
    const id = agent.check('PASS', { unasked: true });
    expect(agent.stopped().text).toBe(
      `The screen was never checked after editing App.tsx. Glance looked by itself: PASS. <${id}>`,
    );
  });

  test('names the views that nothing has judged since the last edit', () => {
    const agent = drive();
    agent.edit('/shop/App.tsx', { routes: ['/cart'] });
    agent.check('NO_BASELINE', { route: '/about' });
    expect(agent.stopped().text).toMatch(
      /^Not looked at since the last edit: \/ and \/cart\. The screen was seen, but could not be compared/,
    );
  });

  test.each([
    ['NO_CHANGE', 'did not change, as the agent expected: "on purpose"'],
    ['BROKEN', 'kept what Glance took for defects: "on purpose"'],
  ])("gives the user the agent's reason for a %s", (verdict, words) => {
    const agent = drive();
    agent.edit();
    agent.check(verdict, { expected: 'on purpose' });
    expect(agent.stopping()).toBeUndefined();
    expect(agent.stopped().text).toContain(words);
  });

  test('tells of a defect that was kept, though a later check passed', () => {
    const agent = drive();
    agent.edit();
    agent.check('BROKEN', { expected: 'on purpose' });
    agent.edit();
    agent.check('PASS');
    expect(agent.stopped().text).toContain('defects: "on purpose"');
    agent.edit();
    agent.check('PASS');
    expect(agent.stopped().text).toBeUndefined();
  });
});
