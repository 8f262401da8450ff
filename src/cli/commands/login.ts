import type { Command } from 'commander';
import { ownDisplay } from '../../main/system/display.ts';
import { printable } from '../../shared/text.ts';
import { call } from '../app.ts';
import { noteFailure, print } from '../output.ts';

export function addLoginCommands(program: Command): void {
  program
    .command('login')
    .description("sign in to this project's app in a browser, and save that")
    .option('--target <url>', 'the page to open')
    .action(async ({ target }: { target?: string }, command: Command) => {
      if (process.stderr.isTTY) console.error('Sign in in the browser that opens, then close it.');
      const result = await call('login', { target, cwd: process.cwd(), display: ownDisplay() });
      print(command, result, ({ reason }) => [printable(reason)]);
      if (!result.saved) noteFailure();
    });

  program
    .command('logout')
    .description("forget this project's login")
    .action(async (_options, command: Command) => {
      const result = await call('logout', { cwd: process.cwd() });
      print(command, result, ({ reason }) => [printable(reason)]);
    });
}
