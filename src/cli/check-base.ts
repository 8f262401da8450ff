// `glance check --base`. The command itself runs git and the servers: it has the user's
// environment, and it hears Ctrl-C. The app only judges.
import { constants } from 'node:os';
import path from 'node:path';
import type { Command } from 'commander';
import type { Client } from '../main/host/client.ts';
import { changedFiles, findBase } from '../main/pull-request/git.ts';
import { mayShow } from '../main/pull-request/may-show.ts';
import { Servers } from '../main/pull-request/servers.ts';
import { writeFailure } from '../main/report/failure.ts';
import { clearFolder } from '../main/report/folder.ts';
import type { Request } from '../shared/contract/index.ts';
import { GlanceError, messageOf } from '../shared/errors.ts';
import { count } from '../shared/text.ts';
import { withPassingApp } from './app.ts';
import { dim, printCheck, printError } from './output.ts';

export interface BaseOptions {
  base?: string;
  start?: string;
  baseUrl?: string;
  report?: string;
}

type Options = BaseOptions & Request<'check'> & { cwd: string };

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

const progress = (line: string) => console.error(dim(line));

export async function checkAgainstBase(command: Command, options: Options): Promise<void> {
  const { base: ref, start, baseUrl, target, report, ...rest } = options;
  assertComplete(options);
  const stop = new AbortController();
  const { signal } = stop;
  for (const name of SIGNALS) process.on(name, () => stop.abort(name));
  // Whoever reads the progress may close the pipe before the servers have been stopped.
  process.stderr.on('error', () => {});
  // An old report must neither count as part of the diff nor pass for this one.
  const folder = report && path.resolve(report);
  if (folder) await clearFolder(folder);

  let servers: Servers | undefined;
  let print: (() => void) | undefined;
  let isReported = false;
  try {
    const base = ref === undefined ? undefined : await findBase(rest.cwd, ref);
    const diff = base && { ...base, files: await changedFiles(base) };
    if (diff)
      progress(`${count(diff.files.length, 'file')} changed since ${diff.commit.slice(0, 7)}`);
    const isWorthALook = !diff || (await mayShow(diff, start));
    if (start && isWorthALook)
      servers = new Servers({ ...rest, base: diff!, command: start, signal, progress });
    const running = isWorthALook
      ? ((await servers?.start()) ?? { target: target!, base_url: baseUrl! })
      : undefined;

    await withPassingApp(signal, async (client) => {
      const judging = judge(client, { ...rest, diff, servers: running });
      const { check, trouble } = await (servers?.guard(judging) ?? judging);
      print = () => printCheck(command, check);
      if (folder)
        await client.call('history.report', { id: check.check_id, out: folder, folder: true });
      isReported = true;
      // If the check found a fault, the exit code reports that and not this error.
      if (trouble && !check.failing) throw new GlanceError(trouble);
    });
  } catch (error) {
    if (signal.aborted)
      return void (process.exitCode = 128 + constants.signals[signal.reason as 'SIGINT']);
    printError(messageOf(error));
    for (const line of servers?.lastLines() ?? []) console.error(line);
    if (folder && !isReported) await writeFailure(folder, messageOf(error));
  } finally {
    await servers?.stop();
  }
  print?.();
}

function assertComplete({ base, start, baseUrl, target }: Options): void {
  const refuse = (sentence: string) => {
    throw new GlanceError(sentence);
  };
  if (baseUrl !== undefined) {
    if (start !== undefined)
      refuse('--base-url is for servers that already run, so it takes no --start.');
    if (!target) refuse('--base-url needs --target, the address of the new version.');
  } else if (base === undefined) refuse('--start needs --base, such as --base origin/main.');
  else if (start === undefined)
    refuse(
      '--base needs --start, such as --start "npm run dev -- --port {port}", or --base-url and --target.',
    );
  else if (target) refuse('--start gives the target its address; to name a page, use --route.');
  else if (!start.includes('{port}'))
    refuse(
      '--start needs {port}, since two servers run at once: "npm run dev -- --port {port}" or "PORT={port} npm start".',
    );
}

async function judge(client: Client, request: Request<'check.base'>) {
  const told = new Set<string>();
  await client.subscribe((event) => {
    if (event.type !== 'check.progress' || event.target !== request.servers?.target) return;
    if (!told.has(event.line)) progress(event.line);
    told.add(event.line);
  });
  return client.call('check.base', request);
}
