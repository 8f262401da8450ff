import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { makeFolder } from '../../../../src/testing/folder.ts';
import { SCREENS, startApp, startPhone } from '../../../support/workbench.ts';

test('is taken before the first edit, kept after a failure and renewed after a PASS', async () => {
  const { agent, show } = await startPhone();
  await show('blank');
  const failed = await agent.check();
  expect(failed).toMatchObject({ verdict: 'BLANK', failing: true });

  await show('orange');
  await show('green', 'theme.css');
  const passed = await agent.check();
  expect(passed).toMatchObject({ verdict: 'PASS', before_png: failed.before_png });

  await show('purple');
  expect(await agent.check()).toMatchObject({ verdict: 'PASS', before_png: passed.after_png });
});

test('a new turn renews it after a failure, but not while edits are unchecked', async () => {
  const { agent, show } = await startPhone();
  await show('blank');
  const failed = await agent.check();
  await agent.turn();
  await show('orange');
  await agent.turn();
  await show('green');
  expect(await agent.check()).toMatchObject({ verdict: 'PASS', before_png: failed.after_png });
});

test("a capture that is slow leaves the frame from the turn's start", async () => {
  const { app, agent, phone, show } = await startPhone({}, { baseline: 500 });
  await expect.poll(() => readdirSync(app.home.at('data/scratch'))).toHaveLength(1);
  phone.setLatency(2000);
  expect(await show('green')).toBeUndefined();
  phone.setLatency(0);
  expect((await agent.check()).verdict).toBe('PASS');
});

test('with no frame from before the edit there is no baseline, until the first check', async () => {
  const { agent, phone, show } = await startPhone({}, { baseline: 300 });
  phone.setLatency(2000);
  await agent.turn();
  expect(await show('green')).toMatch(/could not take a baseline/);
  phone.setLatency(0);
  await show('orange');
  const first = await agent.check();
  expect(first).toMatchObject({ verdict: 'NO_BASELINE', failing: false, before_png: null });

  phone.setScreen(SCREENS.purple);
  expect(await agent.check()).toMatchObject({ verdict: 'PASS', before_png: first.after_png });
});

test('an edit that failed is no edit', async () => {
  const { agent, phone, show } = await startPhone();
  const args = { path: 'App.tsx' };
  await agent.ask('before_tool', { tool: 'patch', args });
  await agent.after('patch', args, { error: 'Could not find a match' }, { ok: false });
  expect(await agent.verify()).toBeUndefined();

  phone.setScreen(SCREENS.green);
  await show('green');
  expect((await agent.check()).verdict).toBe('NO_CHANGE');
});

test('an edit to a file that is no UI is not credited with the change before it', async () => {
  const { agent, show } = await startPhone();
  await show('green');
  await agent.check();
  await agent.edit('locales/en.json');
  expect((await agent.check()).verdict).toBe('NO_CHANGE');
});

test('edits in one batch share the frame from before all of them', async () => {
  const { agent, phone } = await startPhone();
  const [a, b] = [{ path: 'A.tsx' }, { path: 'B.tsx' }];
  await agent.ask('before_tool', { tool: 'write_file', args: a });
  phone.setScreen(SCREENS.green);
  await agent.ask('before_tool', { tool: 'write_file', args: b });
  await Promise.all([a, b].map((args) => agent.after('write_file', args, {})));
  expect((await agent.check()).verdict).toBe('PASS');
});

test('glance_baseline retakes it and clears no failure', async () => {
  const { agent, phone, show } = await startPhone();
  await show('blank');
  const failed = await agent.check();
  expect((await agent.ask('baseline')).target.device_id).toBe(phone.udid);
  expect(await agent.verify()).toContain('BLANK');
  await show('orange');
  expect((await agent.check()).before_png).toBe(failed.after_png);
});

test('baseline, verdict and nudges outlive a restart, and sessions do not mix', async () => {
  const { app, agent, project, show } = await startPhone();
  await show('green');
  expect(await agent.verify()).toMatch(/not looked/);
  await app.restart();
  expect(await agent.verify()).toBeUndefined();

  const other = app.agent(project, { session: 'two' });
  expect(await other.verify()).toBeUndefined();
  expect((await other.check()).verdict).toBe('NO_BASELINE');
  expect((await agent.check()).verdict).toBe('PASS');
  await app.restart();
  expect(await agent.reply()).toMatch(/^MEDIA:/);
});

test('a baseline whose file is lost gives NO_BASELINE, not an error for ever', async () => {
  const { app, agent, show } = await startPhone();
  await show('blank');
  rmSync((await agent.check()).before_png);
  await app.restart();
  await show('orange');
  expect((await agent.check()).verdict).toBe('NO_BASELINE');
});

test('a caret that blinked before the edit is no change after it', async () => {
  const { agent, phone, shots } = await startPhone({}, { burstGaps: [0, 0, 0, 0, 0, 0] });
  const caret = { create: { width: 2, height: 20, channels: 3, background: '#007aff' } };
  const lit = await sharp(SCREENS.blue)
    .composite([{ input: caret, left: 250, top: 130 }])
    .toBuffer();
  await expect.poll(shots).toBe(4);

  phone.blink([lit, SCREENS.blue]);
  await agent.turn();
  const start = shots();
  await expect.poll(shots).toBeGreaterThan(start + 5);
  phone.setFault();
  await agent.edit('App.tsx', 'no-op', () => phone.setScreen(lit));
  expect((await agent.check()).verdict).toBe('NO_CHANGE');
});

test.for([
  ['a caret', { width: 2, height: 20 }],
  ['a video', { width: 200, height: 150 }],
] as const)('%s that keeps moving passes no edit, and hides none elsewhere', async ([, size]) => {
  const { agent, phone, shots } = await startPhone({}, { settle: 0, burstGaps: [0, 0, 0] });
  const frame = (screen: Buffer, background: string) =>
    sharp(screen)
      .composite([{ input: { create: { ...size, channels: 3, background } }, left: 20, top: 130 }])
      .toBuffer();
  const play = async (screen: Buffer) =>
    phone.blink([await frame(screen, '#000'), await frame(screen, '#f0f')]);
  await expect.poll(shots).toBe(4);

  await agent.edit('App.tsx', 'no-op');
  await play(SCREENS.blue);
  expect(await agent.check()).toMatchObject({
    verdict: 'NO_BASELINE',
    failing: false,
    reason: expect.stringContaining('keeps moving'),
  });
  expect(await agent.verify()).toBeUndefined();
  // The frame that says nothing has not become the before.
  phone.setFault();
  expect((await agent.check()).verdict).toBe('NO_CHANGE');

  await agent.edit('App.tsx', 'green');
  await play(SCREENS.green);
  expect((await agent.check()).verdict).toBe('PASS');
});

test('a note written first does not tie the baseline to a screen that was since left', async () => {
  const { agent, phone, show } = await startPhone();
  await agent.edit('PLAN.md');
  phone.setScreen(SCREENS.green);
  await show('green');
  expect((await agent.check()).verdict).toBe('NO_CHANGE');
});

test('an edit that was blocked does not cost a later one its baseline', async () => {
  const { agent, show } = await startPhone();
  await agent.ask('before_tool', { tool: 'write_file', args: { path: 'Blocked.tsx' } });
  for (const colour of ['green', 'orange']) {
    await show(colour);
    expect((await agent.check()).verdict).toBe('PASS');
  }
});

test("a person's baseline in one project leaves that of another", async () => {
  const app = startApp();
  const projects = ['Shop', 'Blog'].map((name) => makeFolder({ 'index.html': `<h1>${name}</h1>` }));
  for (const { root } of projects) await app.call('baseline', { cwd: root });
  for (const project of projects) {
    writeFileSync(project.at('index.html'), '<h1>Closed for today</h1>');
    expect((await app.call('check', { cwd: project.root })).verdict).toBe('PASS');
  }
});
