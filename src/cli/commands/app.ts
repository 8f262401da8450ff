import type { Command } from 'commander';
import { stopApp } from '../../main/host/client.ts';
import { dataDir } from '../../main/system/homes.ts';
import { GlanceError } from '../../shared/errors.ts';
import { printable, quote } from '../../shared/text.ts';
import { runningApp } from '../app.ts';
import { print } from '../output.ts';
import { openWindow } from '../window.ts';

export function addAppCommands(program: Command): void {
  program
    .command('serve')
    .description('run the app without a window')
    .option('--exit-when-idle', 'stop after a while without requests')
    .action(async ({ exitWhenIdle = false }: { exitWhenIdle?: boolean }) => {
      // Only this command needs the app's code, which is slow to load.
      const { createApp } = await import('../../main/app.ts');
      const { runHeadless } = await import('../../main/host/headless.ts');
      await runHeadless({ dataDir: dataDir(), exitWhenIdle, createApp });
    });

  program
    .command('status')
    .description('tell whether the app is running')
    .action((_options, command: Command) => printStatus(command));

  program
    .command('stop')
    .description('stop the app')
    .action(async (_options, command: Command) => {
      print(command, { stopped: await stopApp(dataDir()) }, ({ stopped }) => [
        stopped ? 'Glance has stopped.' : 'Glance was not running.',
      ]);
    });

  program.allowExcessArguments().action(async () => {
    const [unknown] = program.args;
    if (unknown !== undefined) {
      throw new GlanceError(`There is no command ${quote(unknown)}; "glance --help" lists them.`);
    }
    await openWindow();
    await printStatus(program);
  });
}

async function printStatus(command: Command): Promise<void> {
  const app = await runningApp();
  const { pid = null, host = null, version = null } = app ?? {};
  const how = host === 'window' ? 'with its window' : 'without a window';
  print(command, { running: !!app, pid, host, version, data_dir: dataDir() }, ({ data_dir }) => [
    app
      ? `Glance ${version} is running ${how} (pid ${pid}) on ${printable(data_dir)}.`
      : 'Glance is not running. It starts by itself when it is needed.',
  ]);
}
