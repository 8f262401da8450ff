import path from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Entry, HistoryQuery } from '../../shared/history.ts';
import { agentName } from '../../shared/labels.ts';
import { count, megabytes, plain, printable } from '../../shared/text.ts';
import { type Verdict, VERDICTS } from '../../shared/verdicts.ts';
import { call } from '../app.ts';
import { dim, print, verdictLabel } from '../output.ts';

const LABEL_WIDTH = 12;

export const reportOption = (): Option =>
  new Option('--report <dir>', 'write report.md, its pictures and report.html there');

export function addHistoryCommands(program: Command): void {
  program
    .command('history')
    .description('list checks and measurements, newest first')
    .option('--limit <n>', 'how many, up to 500', wholeNumber, 20)
    .option('--cursor <cursor>', 'go on from the "next" of an earlier --json listing')
    .option('--session <id>', 'of one session')
    .option('--search <text>', 'in file names, comments and screen text')
    .addOption(new Option('--verdict <name>', 'of one verdict').choices(VERDICTS))
    .action(async (options: HistoryQuery & { verdict?: Verdict }, command: Command) => {
      const { verdict, ...query } = options;
      const page = await call('history.list', { ...query, verdicts: verdict && [verdict] });
      print(command, page, ({ entries }) =>
        entries.length > 0 ? entries.map(describeEntry) : ['There are no entries.'],
      );
    });

  program
    .command('report')
    .description('export an entry or a session (by default the latest) as HTML and Markdown')
    .argument('[id]', 'an entry, as "glance history" names it')
    .option('--session <id>', 'a whole session')
    .option(
      '--turn',
      'the turn of that entry, or else the latest, with its prompt, reply and diffs',
    )
    .option('-o, --out <file>', 'where to write the HTML alone', 'glance-report.html')
    .addOption(reportOption().conflicts('out'))
    .action(
      async (
        id: string | undefined,
        options: { session?: string; turn?: boolean; out: string; report?: string },
        command: Command,
      ) => {
        const request = {
          id,
          session: options.session,
          turn: options.turn,
          out: path.resolve(options.report ?? options.out),
          folder: options.report !== undefined,
        };
        print(command, await call('history.report', request), (report) => [
          `Wrote ${count(report.entries, 'entry', 'entries')} to ${printable(report.path)}`,
        ]);
      },
    );

  program
    .command('prune')
    .description('delete what is past the retention settings')
    .option('--dry-run', 'only tell what would go')
    .action(async ({ dryRun }: { dryRun?: boolean }, command: Command) => {
      print(command, await call('storage.prune', { dry_run: dryRun }), (pruned) => [
        `${pruned.dry_run ? 'Would delete' : 'Deleted'} ${count(pruned.entries, 'entry', 'entries')} ` +
          `and ${count(pruned.files, 'file')} (${megabytes(pruned.bytes)}).`,
      ]);
    });
}

function describeEntry(entry: Entry): string {
  const [label, text] =
    entry.kind === 'check'
      ? [verdictLabel(entry.check, LABEL_WIDTH), entry.check.reason]
      : entry.kind === 'media'
        ? ['media'.padEnd(LABEL_WIDTH), summarise(entry.measurement)]
        : ['notice'.padEnd(LABEL_WIDTH), entry.text];
  const agent = entry.agent ? `  ${dim(`(${plain(agentName(entry.agent), 30)})`)}` : '';
  // Swedish dates are ISO 8601, in local time.
  const time = new Date(entry.created_at).toLocaleString('sv').slice(0, 16);
  return `${dim(entry.id)}  ${time}  ${label}  ${plain(text, 100)}${agent}`;
}

const summarise = (measured: { path: string; warnings: Array<{ text: string }> }): string =>
  `${path.basename(measured.path)}: ` +
  (measured.warnings.map((warning) => warning.text).join(', ') || 'no warning');

function wholeNumber(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Expected a whole number above 0.');
  return Number(text);
}
