// What the hooks round a command cost in the app, by the size of the repository and of the change.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { NO_DEVICES } from '../../e2e/support/targets/no-devices.ts';
import { connect, stopApp } from '../../src/main/host/client.ts';
import { median, type Row, time } from '../measure.ts';

const FILES_A_FOLDER = 50;
const REWRITTEN = 4000;

export default async function workTree(): Promise<Row[]> {
  await using running = new AsyncDisposableStack();
  const scratch = realpathSync(mkdtempSync(path.join(os.tmpdir(), 'glance-bench-')));
  running.defer(() => rmSync(scratch, { recursive: true }));
  Object.assign(process.env, NO_DEVICES);
  const dataDir = path.join(scratch, 'data');
  const app = running.adopt(await connect(dataDir, { start: true }), async (client) => {
    client.close();
    await stopApp(dataDir);
  });

  async function repositoryOf(files: number) {
    const cwd = path.join(scratch, `${files}`);
    const write = (text: string) => {
      for (let n = 0; n < files; n++) {
        const folder = path.join(cwd, 'src', `${Math.floor(n / FILES_A_FOLDER)}`);
        if (n % FILES_A_FOLDER === 0) mkdirSync(folder, { recursive: true });
        writeFileSync(path.join(folder, `Part${n}.tsx`), text);
      }
    };
    write('one');
    writeFileSync(path.join(cwd, 'package.json'), '{ "dependencies": { "vite": "*" } }');
    const git = execa({ cwd, stdout: 'ignore' });
    await git`git init -q`;
    await git`git add .`;
    await git`git -c user.name=Bench -c user.email=bench@localhost -c gc.auto=0 commit -qm Start`;
    const ask = (method: string, request: object) =>
      app.call(`agent.${method}`, {
        ...request,
        caller: { session: cwd, cwd, hermes_home: scratch, deadline: Date.now() + 60_000 },
      });
    // Files this new would be taken for the first command's work.
    await sleep(500);
    await ask('turn', {});
    /** Gives the time of the two hooks. */
    const run = async (command = () => {}) => {
      const call = { tool: 'terminal', args: { command: 'make' } };
      const before = await time(() => ask('before_tool', call));
      const duration_ms = await time(command);
      return before + (await time(() => ask('after_tool', { ...call, result: '{}', duration_ms })));
    };
    await run();
    return { run, write, status: () => git`git --no-optional-locks status` };
  }

  const [small, large, rewritten] = [
    await repositoryOf(1000),
    await repositoryOf(100_000),
    await repositoryOf(REWRITTEN),
  ];
  await sleep(2000);
  const idle = { small: [] as number[], large: [] as number[] };
  for (let round = 0; round < 101; round++) {
    for (const [size, repository] of [
      ['small', small],
      ['large', large],
    ] as const) {
      // The app looks for a dev server after it has answered, which must not fall in the other's time.
      await sleep(30);
      idle[size].push(await repository.run());
    }
  }
  const [hooks, status]: number[][] = [[], []];
  for (let round = 0; round < 5; round++) {
    await sleep(1000);
    hooks.push(await rewritten.run(() => rewritten.write(`${round}ne`)));
    status.push(await time(rewritten.status));
  }
  return [
    {
      what: 'The hooks on a command that changes nothing, among 100,000 files',
      beside: 'among 1,000',
      ours: median(idle.large),
      peer: median(idle.small),
      goal: 1.5,
    },
    {
      what: `The hooks on a command that rewrites ${REWRITTEN} files`,
      beside: 'git status',
      ours: median(hooks),
      peer: median(status),
      goal: 5,
    },
  ];
}
