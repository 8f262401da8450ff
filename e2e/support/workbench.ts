// The real app in this process, and an agent that makes the calls that the plugin makes.
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { onTestFinished } from 'vitest';
import { contract } from '../../src/shared/contract/index.ts';
import { createApp } from '../../src/main/app.ts';
import { useEnv } from './targets/harness.ts';
import { startSimulator } from './targets/simulator.ts';
import { packageRoot } from '../../src/main/system/layout.ts';
import { makeFolder, packageUsing } from './folder.ts';

export const fixture = (name: string, side = 'after') =>
  path.join(packageRoot, 'fixtures', name, `${side}.png`);

export const CART = fixture('button-recoloured', 'before');

export function startApp(env: Record<string, string> = {}) {
  useEnv(env);
  const home = makeFolder();
  const open = () => createApp({ dataDir: home.at('data'), host: 'headless' });
  let app = open();
  onTestFinished(() => app.close());

  const call = async (method, request = {}) => {
    const { request: Request, response: Response } = contract[method];
    return Response.parse(await app.handlers[method](Request.parse(request)));
  };
  return {
    call,
    home,
    entries: async () => (await call('history.list')).entries,
    async restart() {
      await app.close();
      app = open();
    },
    agent: (folder: Folder, caller = {}) =>
      agentOf(call, folder, {
        session: 'one',
        hermes_home: home.root,
        cwd: folder.root,
        ...caller,
      }),
  };
}

/** A React Native project, a booted simulator that shows a cart, and an agent in its first turn. */
export async function startPhone(files = {}) {
  const phone = await startSimulator();
  onTestFinished(phone.close);
  phone.setScreen(CART);
  const project = makeFolder({ 'package.json': packageUsing('react-native'), ...files });
  const app = startApp(phone.env);
  const agent = app.agent(project);
  await agent.turn();
  /** An edit that puts a fixture on the screen. */
  const show = (name: string, file = 'App.tsx', by = agent) =>
    by.edit(file, name, () => phone.setScreen(fixture(name)));
  return { phone, project, app, agent, show };
}

type Folder = Pick<ReturnType<typeof makeFolder>, 'root' | 'write'>;

function agentOf(call, folder: Folder, caller) {
  const ask = (name, request = {}, ms = 90_000) =>
    call(`agent.${name}`, { ...request, caller: { ...caller, deadline: Date.now() + ms } });
  const after = (tool, args, result, more = {}) =>
    ask('after_tool', { tool, args, result: JSON.stringify(result), ...more });
  let changed_paths: string[] = [];

  return {
    ask,
    after,
    turn() {
      changed_paths = [];
      return ask('turn', { turn: crypto.randomUUID() });
    },
    async edit(name: string, content = 'edited', effect = () => {}) {
      const args = { path: name, content };
      await ask('before_tool', { tool: 'write_file', args });
      const file = folder.write(name, content);
      changed_paths.push(file);
      effect();
      return (await after('write_file', args, { resolved_path: file })).glance;
    },
    async terminal(command: string, effect = () => {}) {
      // A model takes longer than this between two calls.
      await sleep(300);
      const start = Date.now();
      const { stdout: output } = await execa(command, { shell: true, cwd: folder.root });
      effect();
      const duration_ms = Date.now() - start;
      return (await after('terminal', { command }, { output }, { duration_ms })).glance;
    },
    check: async (options = {}) => (await ask('check', options)).check,
    verify: async () => (await ask('verify', { changed_paths })).message,
    reply: async () => (await ask('reply')).append,
  };
}
