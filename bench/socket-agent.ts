// An agent that calls a fresh Glance on its socket, as the Hermes plugin does.
import { randomUUID } from 'node:crypto';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { execa } from 'execa';
import type { DevServer } from '../e2e/support/targets/dev-server.ts';
import { NO_DEVICES } from '../e2e/support/targets/no-devices.ts';
import { connect, stopApp } from '../src/main/host/client.ts';
import { readRecord } from '../src/main/rpc/record.ts';
import type { Check } from '../src/shared/check.ts';
import { time } from './measure.ts';

/** How long the plugin waits for each method. */
const PATIENCE_MS = {
  turn: 1000,
  before_tool: 3500,
  after_tool: 19_500,
  check: 60_000,
  verify: 19_500,
  reply: 19_500,
};

export type SocketAgent = Awaited<ReturnType<typeof startSocketAgent>>;

export async function startSocketAgent(project: DevServer) {
  const home = realpathSync(mkdtempSync(path.join(os.tmpdir(), 'glance-bench-')));
  const dataDir = path.join(home, 'data');
  Object.assign(process.env, NO_DEVICES);
  const app = (await connect(dataDir, { start: true }))!;
  const ask = (method: keyof typeof PATIENCE_MS, request: object) =>
    app.call(`agent.${method}`, {
      ...request,
      caller: {
        session: home,
        cwd: project.dir,
        hermes_home: home,
        deadline: Date.now() + PATIENCE_MS[method],
      },
    });
  let edited: string[] = [];

  /** Gives the wait in the hook before the tool. */
  async function useTool(call: object, result: object, work: () => unknown) {
    const hookMs = await time(() => ask('before_tool', call));
    const duration_ms = await time(work);
    await ask('after_tool', { ...call, result: JSON.stringify(result), duration_ms });
    return hookMs;
  }

  return {
    pid: readRecord(dataDir)!.pid,
    async beginTurn(prompt: string) {
      edited = [];
      await ask('turn', { turn: randomUUID(), prompt });
    },
    run: (command: string) =>
      useTool({ tool: 'terminal', args: { command } }, { exit_code: 0 }, () =>
        execa(command, { cwd: project.dir, shell: true }),
      ),
    write(file: string, content: string) {
      edited.push(path.join(project.dir, file));
      return useTool({ tool: 'write_file', args: { path: file, content } }, {}, () =>
        project.write(file, content),
      );
    },
    check: async (): Promise<Check> => (await ask('check', {})).check,
    /** Gives the reason if it is sent back. Hermes asks the gate only after an edit. */
    async finish(): Promise<string | undefined> {
      const gate = edited.length > 0 && (await ask('verify', { changed_paths: edited }));
      await ask('reply', { reply: 'Done.' });
      return gate?.message;
    },
    /** Every check so far, whoever asked for it. */
    async checks(): Promise<Check[]> {
      const { entries } = await app.call('history.list', { limit: 500 });
      return entries.flatMap((entry) => (entry.kind === 'check' ? entry.check : []));
    },
    async [Symbol.asyncDispose]() {
      app.close();
      await stopApp(dataDir);
      if (process.env.GLANCE_BENCH_KEEP) console.log(`  Glance's data is kept in ${dataDir}`);
      else rmSync(home, { recursive: true, force: true });
    },
  };
}
