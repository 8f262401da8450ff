// Connecting agents: what doctor says, the window's button, and the trust that real Codex gives.
import fs from 'node:fs';
import { createInterface } from 'node:readline';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { VENDORS } from '../src/main/agents/hooked/vendors.ts';
import pinned from './agents/package.json' with { type: 'json' };
import { codex } from './support/agents/programs.ts';
import { cleanEnvironment, withoutNetwork } from './support/agents/run.ts';
import { makeUser } from './support/agents/user.ts';
import { writeScript } from '../src/testing/scripts.ts';
import { button, expectAccessible, section } from './support/window/user.ts';
import { expect as expectInPage, openWindow } from './support/window/index.ts';

test('the versions that doctor calls tested are those that the tests run', () => {
  expect(pinned.devDependencies).toEqual({
    '@anthropic-ai/claude-code': VENDORS.claude.tested,
    '@openai/codex': VENDORS.codex.tested,
    '@google/gemini-cli': VENDORS.gemini.tested,
  });
});

/** Glance's hooks as real Codex sees them. */
async function listedByCodex(home: string) {
  const [file, ...args] = withoutNetwork([...codex.command, 'app-server']);
  const server = execa(file, args, {
    cwd: home,
    env: cleanEnvironment(home),
    extendEnv: false,
    reject: false,
  });
  const send = (message) => server.stdin.write(`${JSON.stringify(message)}\n`);
  send({ id: 1, method: 'initialize', params: { clientInfo: { name: 'test', version: '1' } } });
  send({ method: 'initialized' });
  send({ id: 2, method: 'hooks/list', params: { cwds: [home] } });
  try {
    for await (const line of createInterface({ input: server.stdout })) {
      const { id, result } = JSON.parse(line);
      if (id === 2) return result.data[0].hooks;
    }
  } finally {
    server.stdin.end();
    await server;
  }
}

test('doctor is green only once Codex trusts the hooks, and an upgrade keeps that trust', async () => {
  const user = await makeUser();
  user.env.GLANCE_CODEX = writeScript(user.at('bin'), 'codex', 'echo codex-cli 0.200.1');
  async function doctor() {
    const { findings } = await user.json('doctor');
    return Object.fromEntries(findings.map((finding) => [finding.id, finding]));
  }
  const unconnected = await doctor();
  expect(unconnected.claude).toBeUndefined();
  expect(unconnected.codex).toMatchObject({ status: 'note', fix: 'Run "glance install codex".' });
  expect(unconnected.codex.detail).toContain(
    `0.200.1; Glance was tested with ${VENDORS.codex.tested}`,
  );
  expect(unconnected.agents).toMatchObject({
    status: 'fault',
    detail: expect.stringContaining('No agent'),
  });

  expect((await user.glance(['install', 'codex'])).stdout).toContain('Hooks need review');
  expect(await doctor()).toMatchObject({ codex: { status: 'fault' }, agents: { status: 'fault' } });
  const statuses = (hooks) => hooks.map(({ trustStatus }) => trustStatus);
  const hooks = await listedByCodex(user.home);
  expect(statuses(hooks)).toEqual(Array(5).fill('untrusted'));

  // What "Trust all" writes.
  for (const { key, currentHash } of hooks) {
    const entry = `\n[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "${currentHash}"\n`;
    fs.appendFileSync(user.at('.codex/config.toml'), entry);
  }
  const launcher = user.at('.codex/run-glance');
  fs.writeFileSync(launcher, fs.readFileSync(launcher, 'utf8').replaceAll('/out/', '/older/'));
  expect((await user.glance(['install', 'codex'])).stdout).toMatch(/^Recorded how to start Glance/);
  expect(statuses(await listedByCodex(user.home))).toEqual(Array(5).fill('trusted'));
  expect(await doctor()).toMatchObject({ codex: { status: 'ok' }, agents: { status: 'ok' } });
});

test('the window lists the agents that it finds, and connects one', async () => {
  const user = await makeUser({
    '.claude/settings.json': { model: 'opus' },
    '.gemini/settings.json': '{ broken',
  });
  await using glance = await openWindow({ env: user.env });
  const { page } = glance;
  await button(page, 'Doctor').click();
  const claude = page.locator('[data-finding=claude]');
  await expectInPage(section(page, 'Findings')).toContainText('No agent is connected');

  await button(page, 'Connect Claude Code').click();
  await expectInPage(claude).toContainText('It is connected');
  await expectInPage(claude.getByRole('status')).toContainText('Restart Claude Code');
  await expectInPage(section(page, 'Findings')).toContainText(
    'Glance is connected to Claude Code.',
  );
  await expectAccessible(glance);

  await button(page, 'Connect Gemini CLI').click();
  await expectInPage(page.getByText(/not valid JSON \(line 1/).first()).toBeVisible();
  expect(glance.faults).toEqual([]);
});
