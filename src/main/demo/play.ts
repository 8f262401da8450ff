import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import type { agentMethods, Caller } from '../../shared/contract/agent.ts';
import type { Handlers, Response } from '../../shared/contract/index.ts';
import { GlanceError } from '../../shared/errors.ts';
import { packageRoot, plainNode } from '../system/layout.ts';
import { DEMO_EDITS } from './script.ts';

type Agent = Handlers<keyof typeof agentMethods | 'history.get'>;

const STEP_LIMIT_MS = 45_000;
const CONFIG = { viewport: '960x540', uiFiles: ['*.js'] };

/** Plays an agent editing a copy of the sample shop, through the calls that the plugin makes. */
export async function playDemo(agent: Agent): Promise<Response<'demo'>> {
  const scratch = await mkdtemp(path.join(os.tmpdir(), 'glance-demo-'));
  const shop = path.join(scratch, 'sample-shop');
  // The server is a process of its own, since the app itself listens on no port.
  const server = spawn(plainNode(), [path.join(packageRoot, 'demo', 'serve.mjs'), shop], {
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  try {
    const signal = AbortSignal.timeout(STEP_LIMIT_MS);
    const [[url]] = await Promise.all([
      once(server.stdout, 'data', { signal }) as Promise<[Buffer]>,
      once(server, 'spawn'),
      cp(path.join(packageRoot, 'demo', 'shop'), shop, { recursive: true }),
    ]);
    const target = url.toString().trim();
    await writeFile(path.join(shop, '.glance.json'), JSON.stringify({ ...CONFIG, target }));
    return { steps: await playTurn(agent, shop, scratch) };
  } finally {
    if (server.pid !== undefined) server.kill();
    await rm(scratch, { recursive: true, force: true });
  }
}

async function playTurn(agent: Agent, cwd: string, hermes_home: string) {
  const session = `demo-${randomUUID().slice(0, 8)}`;
  const where = { session, task: '', cwd, hermes_home, remote: false, eyes: false };
  const caller = (): Caller => ({ ...where, deadline: Date.now() + STEP_LIMIT_MS });

  await agent['agent.turn']({ caller: caller(), turn: session });
  // A first start of the browser can take longer than an edit would wait.
  const baseline = await agent['agent.baseline']({ caller: caller() });
  if (!baseline.target) throw new GlanceError(baseline.reason);

  const steps = [];
  for (const { says, patches } of DEMO_EDITS) {
    for (const [name, from, to] of patches) {
      const file = path.join(cwd, name);
      const call = { tool: 'patch', args: { path: file } };
      await agent['agent.before_tool']({ ...call, caller: caller() });
      await writeFile(file, (await readFile(file, 'utf8')).replace(from, to));
      const outcome = { result: '{}', ok: true, duration_ms: 0, writable: true };
      await agent['agent.after_tool']({ ...call, ...outcome, caller: caller() });
    }
    const { check } = await agent['agent.check']({ caller: caller() });
    // The agent's copy of the image goes with the scratch folder, so name the stored one.
    const { entry } = await agent['history.get']({ id: check.check_id });
    steps.push({ edit: says, check: entry.kind === 'check' ? entry.check : check });
    await agent['agent.verify']({ caller: caller(), changed_paths: [] });
  }
  await agent['agent.reply']({ caller: caller() });
  return steps;
}
