// What the hooks that `glance install` writes add to a call that touches no UI or media.
// Each is run as its agent runs it, against the real app, in a project with a dev server.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { cleanEnvironment } from '../../e2e/support/agents/run.ts';
import { NO_DEVICES } from '../../e2e/support/targets/no-devices.ts';
import { startViteApp } from '../../e2e/support/targets/vite-app.ts';
import { agentPaths } from '../../src/main/agents/hooked/install/agent-paths.ts';
import { VENDORS } from '../../src/main/agents/hooked/vendors.ts';
import { packageRoot } from '../../src/main/system/layout.ts';
import { HOOKED_AGENTS } from '../../src/shared/agents.ts';
import { agentName } from '../../src/shared/labels.ts';
import { race, type Row } from '../measure.ts';

type Call = { tool_name: string; tool_input: object };

/** A turn begins by recording the app in the background, which would slow the bare Node too. */
const RECORDING_MS = 8000;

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

  const notes = path.join(app.dir, 'notes.txt');
  fs.writeFileSync(notes, 'To do');

  const rows: Row[] = [];
  for (const agent of HOOKED_AGENTS) {
    glance('install', agent);
    const paths = agentPaths(agent, { [agent]: agent === 'gemini' ? home : `${home}/.${agent}` });
    const { hooks } = JSON.parse(fs.readFileSync(paths.hooks, 'utf8'));
    const { client: name, events, shellTools, editTools } = VENDORS[agent];
    const client = running.adopt(new Client({ name, version: '1' }), (each) => each.close());
    await client.connect(
      new StdioClientTransport({ command: paths.launcher, args: ['mcp'], env, cwd: home }),
    );

    const shell = agent === 'gemini' ? 'bash' : 'sh';
    async function fire(moment: string, call: Call) {
      const event = Object.keys(events).find((each) => events[each] === moment)!;
      const [hook] = hooks[event].find(({ matcher }) => RegExp(matcher).test(call.tool_name)).hooks;
      const payload = { ...call, session_id: agent, cwd: app.dir, hook_event_name: event };
      if (hook.command) run(shell, ['-c', hook.command], JSON.stringify(payload));
      else await client.callTool({ name: hook.tool, arguments: { agent, ...payload } });
    }
    const around = (call: Call) => () => fire('before', call).then(() => fire('after', call));
    const command = { tool_name: shellTools[0], tool_input: { command: 'true' } };
    const edit = { tool_name: editTools[0], tool_input: { file_path: notes } };

    await fire('turn', command);
    await sleep(RECORDING_MS);
    const { bare, ...times } = await race(
      {
        bare: () => run(process.execPath, ['-e', '']),
        '`true`': around(command),
        'an edit of a text file': around(edit),
      },
      { rounds: 41, warmups: 10 },
    );
    for (const [call, ours] of Object.entries(times)) {
      const what = `${agentName(agent)}: both hooks around ${call}`;
      rows.push({ what, ours, beside: 'a bare Node', peer: bare, goal: 1.5 });
    }
  }
  return rows;
}
