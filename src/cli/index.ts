// The glance command: a thin client of the app.
import { CommanderError } from 'commander';
import { messageOf } from '../shared/errors.ts';
import { printError, EXIT } from './output.ts';
import { program } from './program.ts';

// A reader such as `head` may close the pipe early.
process.stdout.on('error', () => process.exit());

program.parseAsync().catch((error) => {
  if (error instanceof CommanderError) process.exitCode = error.exitCode && EXIT.fault;
  else printError(messageOf(error));
});
