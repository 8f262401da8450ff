import { styleText } from 'node:util';
import { Argument, type Command } from 'commander';
import { hermesHome } from '../../main/system/homes.ts';
import type { Finding } from '../../shared/doctor.ts';
import { messageOf } from '../../shared/errors.ts';
import { printable } from '../../shared/text.ts';
import { call } from '../app.ts';
import { configure } from '../config.ts';
import { complain, dim, print, verdictLabel } from '../output.ts';
import { hasDisplay, openWindow } from '../window.ts';

const MARKS = {
  ok: styleText('green', 'ok   '),
  note: styleText('yellow', 'note '),
  fault: styleText('red', 'FAULT'),
};

export function addSetupCommands(program: Command): void {
  program
    .command('doctor')
    .description('examine the set-up, and give each fault its fix')
    .action(async (_options, command: Command) => {
      const report = await call('doctor', { cwd: process.cwd(), hermes_home: hermesHome() });
      print(command, report, ({ findings, log }) => [
        ...findings.flatMap(describeFinding),
        dim(`Log: ${log}`),
      ]);
      const faults = report.findings.filter((finding) => finding.status === 'fault');
      const titles = faults.map((fault) => fault.title).join(', ');
      if (faults.length > 0) complain(`Doctor found a fault in: ${titles}.`);
    });

  program
    .command('config')
    .description('list the settings, or get or set one')
    .usage('[key [value]]')
    .argument('[words...]')
    .action((words: string[], _options, command: Command) => configure(command, words));

  program
    .command('demo')
    .description('edit a sample app four times and check each edit')
    .option('--no-window', 'only print the results')
    .action(async (options: { window: boolean }, command: Command) => {
      print(command, await call('demo', {}), ({ steps }) =>
        steps.flatMap(({ edit, check }, index) => [
          `${index + 1}. ${edit}`,
          `   ${verdictLabel(check)}  ${printable(check.reason)}`,
          `   ${dim(check.compare_png ?? '')}`,
        ]),
      );
      // The demo has done its work even where no window can open.
      if (options.window && hasDisplay()) {
        await openWindow().catch((error) => console.error(messageOf(error)));
      }
    });

  for (const [verb, description] of [
    ['install', 'put the plugin into Hermes and enable it'],
    ['uninstall', 'take the plugin out of Hermes; the history stays'],
  ] as const) {
    program
      .command(verb)
      .description(description)
      .addArgument(new Argument('<agent>').choices(['hermes']))
      .action(async (_agent, _options, command: Command) => {
        // Done here rather than in the app, so that it uses this shell's PATH and this version.
        const { installPlugin, uninstallPlugin } =
          await import('../../main/agents/hermes/install/index.ts');
        const steps = await (verb === 'install' ? installPlugin : uninstallPlugin)(hermesHome());
        print(command, { steps }, () => steps.map(printable));
      });
  }
}

function describeFinding({ status, title, detail, fix }: Finding): string[] {
  const [first, ...rest] = [...detail.split('\n'), ...(fix ? [`→ ${fix}`] : [])].map(printable);
  const indent = ' '.repeat(23);
  return [`${MARKS[status]}  ${title.padEnd(15)} ${first}`, ...rest.map((line) => indent + line)];
}
