// What the hooks that `glance install` writes add to a shell command that touches no UI or media.
// Each is run as its agent runs it, against the real app, in a project with a dev server.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { cleanEnvironment } from '../../e2e/support/agents/run.ts';
import { NO_DEVICES } from '../../e2e/support/targets/no-devices.ts';
import { startViteApp } from '../../e2e/support/targets/vite-app.ts';
import { placesOf } from '../../src/main/agents/hooked/install/places.ts';
import { VENDORS } from '../../src/main/agents/hooked/vendors.ts';
import { packageRoot } from '../../src/main/system/layout.ts';
import { HOOKED_AGENTS } from '../../src/shared/agents.ts';
import { agentName } from '../../src/shared/labels.ts';
import { race, type Row } from '../measure.ts';

export default async function agentHooks(): Promise<Row[]> {
  await using running = new AsyncDisposableStack();
  const home = fs.mkdtempSync(path.join(os.tmpdir(), 'glance-bench-'));
  running.defer(() => fs.rmSync(home, { recursive: true, force: true }));
  const app = running.adopt(await startViteApp(), (server) => server.close());
  const env = { ...cleanEnvironment(home), ...NO_DEVICES };
  const run = (file: string, args: string[], input = '') => spawnSync(file, args, { env, input });
  const glance = (...args: string[]) =>
    run(process.execPath, [path.join(packageRoot, 'bin/glance.cjs'), ...args]);
  running.defer(() => void glance('stop'));

  const rows: Row[] = [];
  for (const agent of HOOKED_AGENTS) {
    glance('install', agent);
    const places = placesOf(agent, { [agent]: agent === 'gemini' ? home : `${home}/.${agent}` });
    const { hooks } = JSON.parse(fs.readFileSync(places.hooks, 'utf8'));
    const { client: name, events, shellTools } = VENDORS[agent];
    const client = running.adopt(new Client({ name, version: '1' }), (each) => each.close());
    await client.connect(
      new StdioClientTransport({ command: places.launcher, args: ['mcp'], env, cwd: home }),
    );

    const call = {
      session_id: agent,
      cwd: app.dir,
      tool_name: shellTools[0],
      tool_input: { command: 'true' },
    };
    async function fire(moment: string) {
      const event = Object.keys(events).find((each) => events[each] === moment)!;
      const [hook] = hooks[event].find(({ matcher }) => RegExp(matcher).test(call.tool_name)).hooks;
      const payload = { ...call, hook_event_name: event };
      if (hook.command) run('/bin/sh', ['-c', hook.command], JSON.stringify(payload));
      else await client.callTool({ name: hook.tool, arguments: { agent, ...payload } });
    }
    await fire('turn');
    const { bare, one, both } = await race(
      {
        bare: () => run(process.execPath, ['-e', '']),
        one: () => fire('after'),
        both: () => fire('before').then(() => fire('after')),
      },
      { rounds: 41, warmups: 10 },
    );
    const against = { beside: 'a bare Node', peer: bare, goal: 1.5 };
    rows.push({ what: `${agentName(agent)}: the hook after \`true\``, ours: one, ...against });
    rows.push({ what: `${agentName(agent)}: both hooks around \`true\``, ours: both, ...against });
  }
  return rows;
}
