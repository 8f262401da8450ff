import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import type { Response } from '../../shared/contract/index.ts';
import { GlanceError } from '../../shared/errors.ts';
import { packageRoot, plainNode } from '../system/layout.ts';
import type { Core } from '../turn/agent/handle.ts';
import { DEMO_EDITS, DEMO_PROMPT, DEMO_REPLY } from './script.ts';

const STEP_LIMIT_MS = 45_000;
const CONFIG = { viewport: '960x540', views: [{}], uiFiles: ['*.js'] };

/** Plays an agent editing a copy of the sample shop. */
export async function playDemo(core: Core): Promise<Response<'demo'>> {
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
    return { steps: await playTurn(core, shop) };
  } finally {
    if (server.pid !== undefined) server.kill();
    await rm(scratch, { recursive: true, force: true });
  }
}

async function playTurn(core: Core, cwd: string) {
  const session = `demo-${randomUUID().slice(0, 8)}`;
  const where = { agent: 'demo', session, cwd, remote: false, eyes: false };
  const caller = () => ({ ...where, callCheck: 'check', deadline: Date.now() + STEP_LIMIT_MS });

  await core.handle(caller(), { type: 'turn', prompt: DEMO_PROMPT });
  // A first start of the browser on a slow machine must not cost the demo its first picture.
  const baseline = await core.baseline(caller());
  if (!baseline.target) throw new GlanceError(baseline.reason);

  const steps = [];
  for (const { says, patches } of DEMO_EDITS) {
    for (const [name, from, to] of patches) {
      const file = path.join(cwd, name);
      await core.handle(caller(), { type: 'will_edit', paths: [file] });
      const startedAt = Date.now();
      await writeFile(
        file,
        (await readFile(file, 'utf8')).replace(from, () => to),
      );
      await core.handle(caller(), { type: 'edited', paths: [file], startedAt, canCarryNote: true });
    }
    steps.push({ edit: says, check: (await core.check(caller(), {})).check });
    await core.handle(caller(), { type: 'stopping' });
  }
  await core.handle(caller(), { type: 'stopped', reply: DEMO_REPLY });
  return steps;
}
