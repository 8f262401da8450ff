import { styleText } from 'node:util';
import type { Command } from 'commander';
import type { Check } from '../shared/check.ts';
import { printable } from '../shared/text.ts';

export const EXIT = { failing: 1, fault: 2 };

/** Prints a result: as JSON under `--json`, otherwise as the lines that `describe` gives. */
export function print<T>(command: Command, result: T, describe: (result: T) => string[]): void {
  const { json } = command.optsWithGlobals<{ json?: boolean }>();
  const lines = json ? [JSON.stringify(result, null, 2)] : describe(result);
  for (const line of lines) console.log(line);
}

/** Also makes the command exit with the code for a fault. */
export function printError(sentence: string): void {
  console.error(printable(sentence.trim()));
  process.exitCode = EXIT.fault;
}

/** A fault outranks a failing result. */
export function noteFailure(): void {
  process.exitCode ||= EXIT.failing;
}

export const dim = (text: string): string => styleText('dim', printable(text));

export function verdictLabel({ verdict, failing }: Check, width = 0): string {
  const colour = failing ? 'red' : verdict === 'PASS' ? 'green' : 'yellow';
  return styleText([colour, 'bold'], verdict.padEnd(width));
}

/** The defects that the reason has not quoted. With a before, only the new ones. */
const defectsOf = ({ defects = [], before_png }: Check) =>
  defects.filter((defect) => (defect.new || !before_png) && !defect.quoted);

const describeCheck = (check: Check): string[] => [
  `${verdictLabel(check)}  ${printable(check.reason)}`,
  ...(check.verdict === 'BROKEN' ? defectsOf(check) : []).map(
    ({ kind, text }) => `${styleText('red', kind)}  ${printable(text)}`,
  ),
  ...check.warnings.map((warning) => `${styleText('yellow', 'Warning')}  ${printable(warning)}`),
  ...(check.unseen ?? []).map(
    ({ file, route, why }) =>
      `${styleText('yellow', 'Unseen')}  ${printable(`${file ?? route}: ${why}`)}`,
  ),
  ...(check.compare_png ? [dim(check.compare_png)] : []),
];

export function printCheck(command: Command, check: Check): void {
  print(command, check, describeCheck);
  if (check.failing) noteFailure();
}
