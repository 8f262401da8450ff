import { styleText } from 'node:util';
import { Argument, type Command } from 'commander';
import { agentHomes } from '../../main/agents/hooked/install/agent-paths.ts';
import { dataDir, hermesHome } from '../../main/system/homes.ts';
import { HOOKED_AGENTS, type HookedAgent } from '../../shared/agents.ts';
import type { Finding } from '../../shared/doctor.ts';
import { messageOf } from '../../shared/errors.ts';
import { printable } from '../../shared/text.ts';
import { call } from '../app.ts';
import { configure } from '../config.ts';
import { printError, dim, print, verdictLabel } from '../output.ts';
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
      const report = await call('doctor', {
        cwd: process.cwd(),
        hermes_home: hermesHome(),
        agent_homes: agentHomes(),
      });
      print(command, report, ({ findings, log }) => [
        ...findings.flatMap(describeFinding),
        dim(`Log: ${log}`),
      ]);
      const faults = report.findings.filter((finding) => finding.status === 'fault');
      const titles = faults.map((fault) => fault.title).join(', ');
      if (faults.length > 0) printError(`Doctor found a fault in: ${titles}.`);
    });

  program
    .command('config')
    .description('list the settings, get one with KEY, or set one with KEY VALUE')
    .usage('[key [value]]')
    .argument('[words...]')
    .action((words: string[], _options, command: Command) => configure(command, words));

  program
    .command('demo')
    .description('edit a sample app five times and check each edit')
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
    ['install', 'connect an agent to Glance'],
    ['uninstall', 'disconnect an agent; the history stays'],
  ] as const) {
    program
      .command(verb)
      .description(description)
      .addArgument(new Argument('<agent>').choices(['hermes', ...HOOKED_AGENTS]))
      .action(async (agent: 'hermes' | HookedAgent, _options, command: Command) => {
        const steps = await setUp(verb, agent);
        print(command, { steps }, () => steps.map(printable));
      });
  }
}

/** Done here rather than in the app, so that it uses this shell's environment and this version. */
async function setUp(verb: 'install' | 'uninstall', agent: 'hermes' | HookedAgent) {
  if (agent === 'hermes') {
    const { installPlugin, uninstallPlugin } =
      await import('../../main/agents/hermes/install/index.ts');
    const progress = (line: string) => process.stderr.isTTY && console.error(dim(line));
    return (verb === 'install' ? installPlugin : uninstallPlugin)(hermesHome(), progress);
  }
  const { installAgent, uninstallAgent } =
    await import('../../main/agents/hooked/install/install.ts');
  return verb === 'install'
    ? installAgent(agent, agentHomes(), dataDir())
    : uninstallAgent(agent, agentHomes());
}

function describeFinding({ status, title, detail, fix }: Finding): string[] {
  const [first, ...rest] = [...detail.split('\n'), ...(fix ? [`→ ${fix}`] : [])].map(printable);
  const indent = ' '.repeat(23);
  return [`${MARKS[status]}  ${title.padEnd(15)} ${first}`, ...rest.map((line) => indent + line)];
}
