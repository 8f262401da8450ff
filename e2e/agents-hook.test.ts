// The hook as `glance install` writes it, run by a shell: it is never in an agent's way.
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { hookCommand } from '../src/main/agents/hooked/install/launcher.ts';
import { Events } from '../src/main/events.ts';
import { Connection } from '../src/main/rpc/connection.ts';
import { CODES, notRun, RpcError } from '../src/main/rpc/wire.ts';
import { build } from '../src/main/system/build.ts';
import { version } from '../src/main/system/layout.ts';
import { PROTOCOL } from '../src/shared/contract/protocol.ts';
import { makeFolder } from '../src/testing/folder.ts';
import { writeScript } from '../src/testing/scripts.ts';
import { makeUser } from './support/agents/user.ts';

const NOTHING = { stdout: '{}', exitCode: 0 };

async function withHooks() {
  const user = await makeUser();
  await user.glance(['install', 'claude'], { reject: true });
  const { hooks } = JSON.parse(fs.readFileSync(user.at('.claude/settings.json'), 'utf8'));
  /** Claude Code's server answers its hooks before a tool, so the command is that of the others. */
  const commandFor = (event: string) =>
    event === 'PreToolUse'
      ? hookCommand(user.at('.claude/run-glance'), 'claude', 'before')
      : (event === 'PostToolUse' ? hooks.PostToolUse : hooks.Stop)[0].hooks[0].command;
  const raw = (input: string | Buffer, env = {}, event = 'PostToolUse') =>
    execa('/bin/sh', ['-c', commandFor(event)], {
      input,
      env: { ...user.env, ...env },
      extendEnv: false,
      reject: false,
    });
  const hook = (hook_event_name: string, fields = {}, env = {}) =>
    raw(
      JSON.stringify({ session_id: 's', cwd: user.at('work'), hook_event_name, ...fields }),
      env,
      hook_event_name,
    );
  return { user, raw, hook };
}

/** Stands in for an app. `reply` gives each request's result. */
async function standIn(dataDir: string, reply: (params) => unknown) {
  const socket = makeFolder().at('app');
  const server = net.createServer((client) => {
    new Connection(client, {
      events: new Events(),
      dispatch: async (_method, params) => reply(params),
    });
  });
  await new Promise<void>((resolve) => server.listen(socket, resolve));
  const file = path.join(dataDir, 'app.json');
  const record = {
    pid: process.pid,
    socket,
    token: '',
    version,
    build,
    protocol: PROTOCOL,
    data_dir: dataDir,
  };
  const publish = (more = {}) => fs.writeFileSync(file, JSON.stringify({ ...record, ...more }));
  fs.mkdirSync(dataDir, { recursive: true });
  publish();
  // Before the user's own clean-up, which would try to stop this process.
  onTestFinished(() => (fs.rmSync(file, { force: true }), void server.close()));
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
  expect(await hook('SessionEnd')).toMatchObject(NOTHING);
  expect(await hook('Stop', {}, { GLANCE_OFF: '1' })).toMatchObject(NOTHING);
  expect(await hook('Stop', { cursor_version: '2' })).toMatchObject(NOTHING);
  expect((await hook('preToolUse', { cursor_version: '2' })).stdout).toBe('{"permission":"allow"}');
  expect(fs.existsSync(user.dataDir)).toBe(false);
});

test('lets the agent finish when the app cannot start or is of another version, and says so once', async () => {
  const { user, hook } = await withHooks();
  const TMPDIR = makeFolder().root;
  const told = async (session_id: string, env = {}) =>
    JSON.parse((await hook('Stop', { session_id }, { TMPDIR, ...env })).stdout);
  const notChecking = (why: string) => ({
    systemMessage: expect.stringMatching(`^Glance is not checking .*${why}`),
  });
  const onAFile = { GLANCE_HOME: user.at('work/.keep/data') };
  expect(await told('a', onAFile)).toEqual(notChecking('cannot write to'));
  expect(await told('a', onAFile)).toEqual({});

  const app = await standIn(user.dataDir, () => {
    throw new RpcError(CODES.unknownMethod, 'No method.');
  });
  expect(await hook('PostToolUse')).toMatchObject(NOTHING);
  app.publish({ version: '999.0.0', protocol: PROTOCOL + 1 });
  expect(await told('b')).toEqual(notChecking('999.0.0 is running'));
});

test('starts no Node around a tool, unless the usual way is closed', async () => {
  const { user, hook } = await withHooks();
  const heard = [];
  const answer = { note: `100% "Zoë's" \\n $HOME }` };
  const app = await standIn(user.dataDir, (params) => (heard.push(params), { answer }));
  const launcher = user.at('.claude/run-glance');
  const node = writeScript(user.at('bin'), 'node', 'echo Node; cat');
  const script = fs.readFileSync(launcher, 'utf8');
  fs.writeFileSync(launcher, script.replace(/^node=.*/m, 'node=$NODE'));
  const ran = async (event: string, fields = {}, env = {}) =>
    (await hook(event, fields, { NODE: node, ...env })).stdout;

  const before = Date.now();
  const proxy = { http_proxy: 'http://127.0.0.1:1' };
  expect(JSON.parse(await ran('PostToolUse', answer, proxy))).toEqual(answer);
  expect(heard).toMatchObject([{ agent: 'claude', payload: answer }]);
  expect(heard[0].deadline).toBeGreaterThan(before + 18_000);
  expect(heard[0].deadline).toBeLessThan(Date.now() + 20_000);

  // Node is handed the whole payload each time.
  const BY_NODE = /^Node\n\{"session_id".*\}$/;
  const noCurl = {
    PATH: path.dirname(writeScript(user.at('bare'), 'curl', 'exit 127')) + ':/usr/bin:/bin',
  };
  expect(await ran('PreToolUse', {}, noCurl)).toMatch(BY_NODE);
  expect(await ran('PreToolUse', {}, { GLANCE_OFF: '1' })).toMatch(BY_NODE);
  expect(await ran('PreToolUse', { cursor_version: '2' })).toMatch(BY_NODE);
  app.publish({ build: '0.2.0+1' });
  expect(await ran('PreToolUse')).toMatch(BY_NODE);
  app.publish({ data_dir: user.home });
  expect(await ran('PreToolUse')).toMatch(BY_NODE);
  app.publish({ socket: user.at('work/.keep') });
  expect(await ran('PreToolUse')).toMatch(BY_NODE);
  expect(heard).toHaveLength(1);
  await standIn(user.dataDir, () => Promise.reject(notRun()));
  expect(await ran('PreToolUse')).toMatch(BY_NODE);
});

test('stops waiting for a hung app, until it answers again', async () => {
  const { user, hook } = await withHooks();
  const answer = { answer: { decision: 'block' } };
  let reply = (): unknown => new Promise(() => {});
  await standIn(user.dataDir, () => reply());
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
