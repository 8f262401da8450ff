import { readFileSync, rmSync } from 'node:fs';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { CART, fixture, startPhone } from '../../../../e2e/support/workbench.ts';

test('is taken before the first edit, kept after a failure and renewed after a PASS', async () => {
  const { agent, show } = await startPhone();
  await show('render-error');
  const failed = await agent.check();
  expect(failed).toMatchObject({ verdict: 'ERROR_SCREEN', failing: true });

  await show('label-changed');
  await show('button-recoloured', 'theme.css');
  const passed = await agent.check();
  expect(passed).toMatchObject({ verdict: 'PASS', before_png: failed.before_png });

  await show('button-removed');
  expect(await agent.check()).toMatchObject({ verdict: 'PASS', before_png: passed.after_png });
});

test('a new turn renews it after a failure, but not while edits are unchecked', async () => {
  const { agent, show } = await startPhone();
  await show('render-error');
  const failed = await agent.check();
  await agent.turn();
  await show('label-changed');
  await agent.turn();
  await show('button-recoloured');
  expect(await agent.check()).toMatchObject({ verdict: 'PASS', before_png: failed.after_png });
});

test('a frame that is late is dropped, since it may hold the edit', async () => {
  const { agent, phone, show } = await startPhone();
  phone.setLatency(5000);
  expect(await show('button-recoloured')).toMatch(/could not take a baseline/);
  phone.setLatency(0);
  await show('label-changed');
  const first = await agent.check();
  expect(first).toMatchObject({ verdict: 'NO_BASELINE', failing: false, before_png: null });

  phone.setScreen(fixture('button-removed'));
  expect(await agent.check()).toMatchObject({ verdict: 'PASS', before_png: first.after_png });
});

test('an edit that failed is no edit', async () => {
  const { agent, phone, show } = await startPhone();
  const args = { path: 'App.tsx' };
  await agent.ask('before_tool', { tool: 'patch', args });
  await agent.after('patch', args, { error: 'Could not find a match' }, { ok: false });
  expect(await agent.verify()).toBeUndefined();

  phone.setScreen(fixture('button-recoloured'));
  await show('button-recoloured');
  expect((await agent.check()).verdict).toBe('NO_CHANGE');
});

test('an edit to a file that is no UI is not credited with the change before it', async () => {
  const { agent, phone, show } = await startPhone();
  await show('button-recoloured');
  await agent.check();
  await agent.reply();
  const shots = () => phone.calls().filter((call) => call.includes('screenshot')).length;
  const before = shots();
  await agent.turn();
  await expect.poll(shots).toBeGreaterThan(before + 2);
  await agent.edit('locales/en.json');
  expect((await agent.check()).verdict).toBe('NO_CHANGE');
});

test('edits in one batch share the frame from before all of them', async () => {
  const { agent, phone } = await startPhone();
  const [a, b] = [{ path: 'A.tsx' }, { path: 'B.tsx' }];
  await agent.ask('before_tool', { tool: 'write_file', args: a });
  phone.setScreen(fixture('button-recoloured'));
  await agent.ask('before_tool', { tool: 'write_file', args: b });
  await Promise.all([a, b].map((args) => agent.after('write_file', args, {})));
  expect((await agent.check()).verdict).toBe('PASS');
});

test('glance_baseline retakes it and clears no failure', async () => {
  const { agent, phone, show } = await startPhone();
  await show('render-error');
  const failed = await agent.check();
  expect((await agent.ask('baseline')).target.device_id).toBe(phone.udid);
  expect(await agent.verify()).toContain('ERROR_SCREEN');
  await show('label-changed');
  expect((await agent.check()).before_png).toBe(failed.after_png);
});

test('baseline, verdict and nudges outlive a restart, and sessions do not mix', async () => {
  const { app, agent, project, show } = await startPhone();
  await show('button-recoloured');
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
  await show('render-error');
  rmSync((await agent.check()).before_png);
  await app.restart();
  await show('label-changed');
  expect((await agent.check()).verdict).toBe('NO_BASELINE');
});

test('a caret that blinked before the edit is no change after it', async () => {
  const { agent, phone } = await startPhone();
  const caret = { create: { width: 6, height: 60, channels: 3, background: '#007aff' } };
  const lit = await sharp(CART)
    .composite([{ input: caret, left: 900, top: 420 }])
    .toBuffer();
  const shots = () => phone.calls().filter((call) => call.includes('screenshot')).length;
  await expect.poll(shots).toBeGreaterThan(0);

  phone.blink([lit, readFileSync(CART)]);
  await agent.turn();
  const start = shots();
  await expect.poll(shots).toBeGreaterThan(start + 5);
  phone.setFault();
  await agent.edit('App.tsx', 'no-op', () => phone.setScreen(lit));
  expect((await agent.check()).verdict).toBe('NO_CHANGE');
});
