// Every command of `glance`, with its flags. The reference in docs/commands.md is made from this.
import { Command } from 'commander';
import { version } from '../main/system/layout.ts';
import { addAgentCommands } from './commands/agents.ts';
import { addAppCommands } from './commands/app.ts';
import { addHistoryCommands } from './commands/history.ts';
import { addLoginCommands } from './commands/login.ts';
import { addLookingCommands } from './commands/looking.ts';
import { addSetupCommands } from './commands/setup.ts';
import { printError } from './output.ts';

export const program = new Command('glance')
  .description('Makes coding agents look at what they made. With no command, opens the window.')
  .version(version)
  .option('--json', 'print JSON')
  .configureHelp({ showGlobalOptions: true })
  .configureOutput({ outputError: (text) => printError(text.replace(/^error: (.)/, upperFirst)) })
  .exitOverride()
  .addHelpText(
    'after',
    '\nExit codes: 0 fine, 1 a failing verdict or a media warning, 2 bad input or a fault.',
  );
addLookingCommands(program);
addLoginCommands(program);
addHistoryCommands(program);
addSetupCommands(program);
addAgentCommands(program);
addAppCommands(program);

function upperFirst(_match: string, letter: string): string {
  return letter.toUpperCase();
}
