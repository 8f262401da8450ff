// The hook as `glance install` writes it, run by a shell: it is never in an agent's way.
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { version } from '../src/main/system/layout.ts';
import { PROTOCOL } from '../src/shared/contract/protocol.ts';
import { makeUser } from './support/agents/user.ts';
import { makeFolder } from './support/folder.ts';

const NOTHING = { stdout: '{}', exitCode: 0 };

async function withHooks() {
  const user = await makeUser();
  await user.glance(['install', 'claude'], { reject: true });
  const { hooks } = JSON.parse(fs.readFileSync(user.at('.claude/settings.json'), 'utf8'));
  const raw = (input: string | Buffer, env = {}) =>
    execa('/bin/sh', ['-c', hooks.Stop[0].hooks[0].command], {
      input,
      env: { ...user.env, ...env },
      extendEnv: false,
      reject: false,
    });
  const hook = (hook_event_name: string, fields = {}, env = {}) =>
    raw(JSON.stringify({ session_id: 's', cwd: user.at('work'), hook_event_name, ...fields }), env);
  return { user, raw, hook };
}

/** Stands in for an app. `reply` gives each request's answer, or nothing for silence. */
async function standIn(dataDir: string, reply: (request) => object | void) {
  const socket = makeFolder().at('app');
  const server = net.createServer((client) => {
    client.on('error', () => {});
    createInterface({ input: client })
      .on('error', () => {})
      .on('line', async (line) => {
        const request = JSON.parse(line);
        const answer = await reply(request);
        if (answer)
          client.write(`${JSON.stringify({ jsonrpc: '2.0', id: request.id, ...answer })}\n`);
      });
  });
  await new Promise<void>((resolve) => server.listen(socket, resolve));
  const file = path.join(dataDir, 'app.json');
  const record = {
    pid: process.pid,
    socket,
    token: '',
    version,
    protocol: PROTOCOL,
    data_dir: dataDir,
  };
  const publish = (more = {}) => fs.writeFileSync(file, JSON.stringify({ ...record, ...more }));
  fs.mkdirSync(dataDir, { recursive: true });
  publish();
  // Before the user's own clean-up, which would try to stop this process.
  onTestFinished(() => (fs.rmSync(file), void server.close()));
  return { publish };
}

test('starts the app, and measures media named in more output than one message holds', async () => {
  const { user, hook } = await withHooks();
  expect(await hook('UserPromptSubmit', { prompt: 'Render it' })).toMatchObject(NOTHING);
  await expect.poll(() => user.json('status')).toMatchObject({ running: true });

  fs.writeFileSync(user.at('work/empty.png'), '');
  const stdout = `${'frame done\n'.repeat(1_000_000)}Wrote empty.png`;
  const ran = { tool_name: 'Bash', tool_input: { command: 'make' }, tool_response: { stdout } };
  expect(await hook('PostToolUse', ran, { EYES_OFF: '1' })).toMatchObject(NOTHING);
  expect(JSON.parse((await hook('PostToolUse', ran)).stdout)).toEqual({
    hookSpecificOutput: {
      hookEventName: 'PostToolUse',
      additionalContext: expect.stringMatching(/empty\.png.*WARNING/),
    },
  });
});

test('troubles no app for nonsense, for Cursor, or when switched off', async () => {
  const { user, raw, hook } = await withHooks();
  for (const input of ['', 'null', '[1]', '"text"', '{"cut', Buffer.from([0xff, 0])]) {
    expect(await raw(input)).toMatchObject(NOTHING);
  }
  expect(await hook('constructor')).toMatchObject(NOTHING);
  expect(await hook('Stop', {}, { GLANCE_OFF: '1' })).toMatchObject(NOTHING);
  expect(await hook('Stop', { cursor_version: '2' })).toMatchObject(NOTHING);
  expect((await hook('preToolUse', { cursor_version: '2' })).stdout).toBe('{"permission":"allow"}');
  expect(fs.existsSync(user.dataDir)).toBe(false);
});

test('lets the agent finish when the app cannot start, or is of another version', async () => {
  const { user, hook } = await withHooks();
  const onAFile = { GLANCE_HOME: user.at('work/.keep/data') };
  expect(await hook('Stop', {}, onAFile)).toMatchObject(NOTHING);

  const app = await standIn(user.dataDir, () => ({
    error: { code: -32601, message: 'No method.' },
  }));
  expect(await hook('Stop')).toMatchObject(NOTHING);
  app.publish({ version: '999.0.0', protocol: PROTOCOL + 1 });
  expect(await hook('Stop')).toMatchObject(NOTHING);
});

test('stops waiting for a hung app, until it answers again', async () => {
  const { user, hook } = await withHooks();
  const answer = { result: { answer: { decision: 'block' } } };
  let reply = (): unknown => undefined;
  await standIn(user.dataDir, () => reply() as object);
  const slowly = () => new Promise((resolve) => setTimeout(resolve, 3000, answer));

  expect(await hook('PreToolUse')).toMatchObject(NOTHING);
  expect(await hook('PreToolUse')).toMatchObject(NOTHING);
  // Well within the finish's own limit, and yet not waited for.
  reply = slowly;
  expect(await hook('Stop')).toMatchObject(NOTHING);

  reply = () => answer;
  await expect.poll(async () => (await hook('PreToolUse')).stdout).toContain('block');
  reply = slowly;
  expect((await hook('Stop')).stdout).toContain('block');
});
