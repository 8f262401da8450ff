import { describe, expect, test } from 'vitest';
import { SCREENS, startPhone } from '../../../../support/workbench.ts';

test('an agent that finishes unchecked is reported in the reply and the history', async () => {
  const { app, agent, show } = await startPhone();
  await show('green');
  await agent.verify();
  expect(await agent.reply()).toMatch(
    /^Glance: The screen was never checked after editing App\.tsx\. Glance looked by itself: PASS\..*\n\nMEDIA:/,
  );
  const [notice] = await app.entries();
  expect(notice).toMatchObject({ kind: 'notice', text: expect.stringMatching(/never checked/) });
  const { story } = await app.call('history.get', { id: notice.id });
  expect(story.map(({ kind }) => kind)).toEqual([
    'baseline',
    'edit',
    'sent_back',
    'check',
    'finished',
  ]);
});

test('with the simulator shut down since the edit, only the user is told', async () => {
  const { app, agent, phone, show } = await startPhone();
  await show('green');
  phone.shutDown();
  await app.restart();
  expect(await agent.verify()).toBeUndefined();
  expect(await agent.reply()).toBe('Glance: Not looked at since the last edit: the screen.');
});

test('an agent that cannot or will not look is told what Glance saw', async () => {
  const { agent, show } = await startPhone();
  await show('blank');
  expect(await agent.verify()).toMatch(/not looked/);
  expect(await agent.verify()).toMatch(/failed with BLANK/);
  expect(await agent.reply()).toMatch(/never checked.*last check failed with BLANK/);
});

test('a look that fails is told to the user, and tried only once', async () => {
  const { agent, phone, shots } = await startPhone();
  await agent.edit('api.ts', 'x', () => phone.setFault('crash'));
  expect(await agent.verify()).toBeUndefined();
  const taken = shots();
  expect(await agent.reply()).toMatch(/^Glance: .*could not look: xcrun failed/);
  expect(shots()).toBe(taken);
});

test('an edit made while the app was away is caught at the gate', async () => {
  const { agent, project } = await startPhone();
  const changed_paths = [project.write('App.tsx', 'unheard of')];
  expect((await agent.ask('verify', { changed_paths })).message).toMatch(/not looked/);
  await agent.check();
  expect((await agent.ask('verify', { changed_paths })).message).toBeUndefined();
});

test("a subagent's edits count for its parent, whose reply alone has the image", async () => {
  const { app, agent, project, show } = await startPhone();
  await app.call('agent.subagent', { parent: 'one', child: 'child' });
  const child = app.agent(project, { session: 'child' });
  await child.turn();
  await show('green', 'App.tsx', child);
  expect((await agent.after('delegate_task', {}, {})).glance).toMatch(/App\.tsx.*glance_check/);
  expect(await child.verify()).toMatch(/not looked/);
  await child.check();
  expect(await child.reply()).toBeUndefined();
  expect(await agent.reply()).toMatch(/^MEDIA:/);
});

describe('a file that may not touch the screen', () => {
  test.each(['locales/de.json', 'docs/intro.md'])('such as %s earns a look', async (file) => {
    const { agent, show } = await startPhone();
    await show('blank', file);
    expect(await agent.verify()).toContain('BLANK');
  });

  test('is passed over in silence when nothing changed', async () => {
    const { app, agent } = await startPhone();
    expect(await agent.edit('api.ts')).toBeUndefined();
    expect(await agent.verify()).toBeUndefined();
    expect(await agent.reply()).toBeUndefined();
    expect(await app.entries()).toEqual([]);
  });

  test('sends the agent back for a new error, until it is fixed', async () => {
    const { agent, show } = await startPhone();
    await show('blank', 'api.ts');
    expect(await agent.verify()).toContain('BLANK');
    await show('blue', 'api.ts');
    expect(await agent.verify()).toBeUndefined();
    expect(await agent.reply()).toBeUndefined();
  });

  test('is not blamed for an error that was there before', async () => {
    const { agent, phone } = await startPhone();
    phone.setScreen(SCREENS.blank);
    await agent.edit('api.ts');
    expect(await agent.verify()).toBeUndefined();
  });

  test('shows the user what it did change', async () => {
    const { agent, show } = await startPhone();
    await show('orange', 'strings.ts');
    expect(await agent.verify()).toBeUndefined();
    expect(await agent.reply()).toMatch(/^MEDIA:/);
  });
});

describe("the user's answer", () => {
  test('an approval lifts the gate', async () => {
    const { app, agent, show } = await startPhone();
    await show('blank');
    await app.call('review.approve', { id: (await agent.check()).check_id });
    expect(await agent.verify()).toBeUndefined();
    expect(await agent.reply()).toMatch(/^MEDIA:/);
  });

  test('a comment arrives once, by the first of tool result, gate and next turn', async () => {
    const { app, agent } = await startPhone();
    const id = (await agent.check()).check_id;
    const channels = {
      tool: async () => (await agent.after('read_file', {}, {})).glance,
      gate: agent.verify,
      turn: async () => (await agent.turn()).context,
    };
    for (const [by, hear] of Object.entries(channels)) {
      const region = { x: 0.5, y: 0.25, w: 0.5, h: 0.25 };
      await app.call('review.send_back', { id, comment: `Too dark (${by})`, region });
      expect((await agent.after('read_file', {}, {}, { writable: false })).glance).toBeUndefined();
      expect((await agent.ask('turn', {}, -1)).context).toBeUndefined();
      expect(await hear()).toMatch(new RegExp(`"Too dark \\(${by}\\)".*50% to 100% across`));
      for (const again of Object.values(channels)) expect(await again()).toBeUndefined();
    }
    const { feedback } = await app.call('history.get', { id });
    expect(feedback.map(({ delivered }) => delivered.by)).toEqual(Object.keys(channels));
  });
});

test('twenty sessions at once do not mix', async () => {
  const { app, phone, project } = await startPhone();
  const agents = Array.from({ length: 20 }, (_, n) => app.agent(project, { session: `s'${n}` }));
  await Promise.all(agents.map((agent, n) => agent.edit(`Screen${n}.tsx`)));
  phone.setScreen(SCREENS.green);
  const replies = await Promise.all(
    agents.map(async (agent, n) => {
      const check = n % 2 ? await agent.check() : undefined;
      return { check, nudge: await agent.verify(), reply: await agent.reply() };
    }),
  );
  for (const [n, { check, nudge, reply }] of replies.entries()) {
    if (check) {
      expect({ nudge, reply }).toEqual({ nudge: undefined, reply: `MEDIA:${check.compare_png}` });
    } else {
      expect(nudge).toContain(`You edited Screen${n}.tsx but`);
      expect(reply).toContain(`never checked after editing Screen${n}.tsx.`);
    }
  }
  const checks = (await app.entries()).filter(({ kind }) => kind === 'check');
  expect(checks.map(({ session, files }) => [session, ...files]).sort()).toEqual(
    agents.map((_, n) => [`s'${n}`, project.at(`Screen${n}.tsx`)]).sort(),
  );
});
