import path from 'node:path';
import { type Command, Option } from 'commander';
import type { Client } from '../../main/host/client.ts';
import type { Request } from '../../shared/contract/index.ts';
import { messageOf } from '../../shared/errors.ts';
import type { Measurement } from '../../shared/measurement.ts';
import { plain, printable } from '../../shared/text.ts';
import { type Platform, PLATFORMS } from '../../shared/verdicts.ts';
import { call, withApp } from '../app.ts';
import type { BaseOptions } from '../check-base.ts';
import { printCheck, printError, noteFailure, print } from '../output.ts';
import { reportOption } from './history.ts';

export function addLookingCommands(program: Command): void {
  const onTarget = (name: string) =>
    program
      .command(name)
      .option('--session <id>', 'keep this work apart from other sessions')
      .option('--target <target>', "a simulator's UDID, an adb serial or a URL");

  onTarget('baseline')
    .description('capture the screen before an edit')
    .action(async (options: Request<'baseline'>, command: Command) => {
      const result = await call('baseline', { ...options, cwd: process.cwd() });
      print(command, result, ({ reason }) => [printable(reason)]);
    });

  const onView = (name: string) =>
    onTarget(name)
      .option('--route <path>', 'a page, or on a phone a deep link')
      .option('--viewport <WxH>', "the browser window's size, such as 390x844")
      .addOption(new Option('--scheme <name>', 'the colour scheme').choices(['light', 'dark']))
      .option('--no-login', 'open the page signed out')
      .option(
        '--step <step>',
        'click NAME, hover NAME, fill NAME=TEXT, press KEY, scroll NAME, wait NAME or back; repeatable',
        (step: string, earlier: string[] = []) => [...earlier, step],
      );
  const requestOf = ({ step, ...options }: Request<'check'> & { step?: string[] }) => ({
    ...options,
    steps: step,
    cwd: process.cwd(),
  });

  onView('check')
    .description('capture the screen again and judge what changed')
    .addOption(
      new Option(
        '--expect <what>',
        'no_change for a refactor, as_is to keep defects, unseen for what cannot be shown',
      ).choices(['change', 'no_change', 'as_is', 'unseen']),
    )
    .option('--reason <text>', 'why that is expected')
    .option('--base <ref>', 'judge the work tree against its merge base with this git revision')
    .option('--start <command>', 'the command that serves the app on {port}, for --base')
    .option('--base-url <url>', 'judge --target against this server, which already runs')
    .addOption(reportOption())
    .action(async (options: Request<'check'> & BaseOptions, command: Command) => {
      const { base, start, baseUrl, report } = options;
      if ((base ?? start ?? baseUrl) !== undefined) {
        const { checkAgainstBase } = await import('../check-base.ts');
        return checkAgainstBase(command, requestOf(options));
      }
      const check = await call('check', requestOf(options));
      printCheck(command, check);
      if (report === undefined) return;
      await call('history.report', { id: check.check_id, out: path.resolve(report), folder: true });
    });

  onView('look')
    .description('list the defects of one view, with no baseline')
    .action(async (options: Request<'look'>, command: Command) => {
      printCheck(command, await call('look', requestOf(options)));
    });

  program
    .command('compare')
    .description('judge two image files')
    .argument('<before>')
    .argument('<after>')
    .addOption(new Option('--platform <name>', 'whose system bars to expect').choices(PLATFORMS))
    .action(
      async (before: string, after: string, options: { platform?: Platform }, command: Command) => {
        const files = { before: path.resolve(before), after: path.resolve(after) };
        printCheck(command, await call('compare', { ...options, ...files }));
      },
    );

  program
    .command('measure')
    .description('tell what is in image, video, sound or PDF files')
    .argument('<file...>')
    .action(async (files: string[], _options, command: Command) => {
      const { json } = command.optsWithGlobals<{ json?: boolean }>();
      const measurements: Measurement[] = [];
      for await (const measurement of measureAll(files.map((file) => path.resolve(file)))) {
        if (measurement.warnings.length > 0) noteFailure();
        if (!json) console.log(printable(measurement.note));
        measurements.push(measurement);
      }
      print(command, measurements, () => []);
    });
}

/** One bad file does not stop the others. */
async function* measureAll(files: string[]): AsyncGenerator<Measurement> {
  for (const file of files) {
    try {
      yield await withApp((client) => measure(client, file));
    } catch (error) {
      printError(messageOf(error));
    }
  }
}

async function measure(client: Client, file: string): Promise<Measurement> {
  const show = (text: string) => process.stderr.isTTY && process.stderr.write(`\r\x1b[K${text}`);
  await client.subscribe((event) => {
    if (event.type !== 'activity') return;
    const progress = event.activities.find(({ subject }) => subject === file)?.progress;
    if (progress === undefined) return;
    show(`Measuring ${plain(path.basename(file), 50)}: ${Math.round(progress * 100)}%`);
  });
  try {
    return (await client.call('measure', { path: file })).measurement;
  } finally {
    show('');
  }
}
