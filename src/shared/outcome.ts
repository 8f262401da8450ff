// What a turn came to. The window and the reports say the same.
import type { Unseen } from './check.ts';
import { gistOfCheck, isOverruled } from './defects.ts';
import { baseName } from './file-names.ts';
import type { CheckEntry, Entry, IgnoredDefect, MediaEntry } from './history.ts';
import { count } from './text.ts';
import type { FileDiff, Turn, TurnSummary } from './turn.ts';
import { forUser, NOTHING_CHANGED } from './user-wording.ts';

const MOST_PASSES_TOLD = 3;

type Result = Pick<TurnSummary, 'outcome' | 'summary' | 'caveat' | 'fix'>;

/** What the rest of the history knows of a turn. */
interface Hindsight {
  ignored?: IgnoredDefect[];
  /** The later work that mended a failure, if any did. A fault can also go away by itself. */
  fixOf?: (failure: Entry) => { id: string; title: string } | undefined;
}

/** For a turn that is no longer at work. `entries` are its own, oldest first. */
export function outcomeOf(turn: Turn, entries: Entry[], known: Hindsight = {}): Result {
  const stands = ({ check }: CheckEntry) => !isOverruled(check, known.ignored ?? []);
  const failure = standingFailures(entries).findLast(stands);
  if (failure) return { outcome: 'failing', summary: gistOfCheck(failure.check) };
  const warned = latestRenders(entries).filter((one) => one.measurement.warnings.length > 0);
  const unmended = warned.filter(({ mended }) => !mended);
  if (unmended.length > 0) return { outcome: 'failing', summary: describeWarnings(unmended) };

  const last = entries.findLast((entry) => entry.kind === 'check');
  const notice = finalNotice(entries);
  if (notice && (!last || (notice.finding?.code ?? 'unchecked') === 'unchecked')) {
    return { outcome: 'unchecked', summary: forUser(notice) };
  }
  for (const left of [...(last?.check.failing && last.mended ? [last] : []), ...warned]) {
    const fix = known.fixOf?.(left);
    if (fix) return { outcome: 'mended', summary: `Mended by “${fix.title}”.`, fix: fix.id };
  }
  if (turn.ended_at === null) {
    return { outcome: 'unchecked', summary: 'The agent did not finish this turn.' };
  }

  const unseen = unseenIn(entries);
  const summary = whyPassed(entries, unseen);
  if (summary !== undefined) {
    const blank = latestRenders(entries).flatMap(
      ({ measurement }) => measurement.blank_pages ?? [],
    );
    const caveat =
      (unseen.length > 0 && describeUnseen(unseen)) ||
      (notice?.finding?.code === 'partial' && 'not all seen') ||
      (blank.length > 0 && count(blank.length, 'blank page'));
    return { outcome: 'passed', summary, ...(caveat && { caveat }) };
  }
  const why = last ? forUser(last.check) : turn.outcome;
  return { outcome: 'unchecked', summary: why ?? 'No check was made of these edits.' };
}

/** What Glance told the user at the finish, unless the turn went on to another check. */
export function finalNotice(entries: Entry[]) {
  const last = entries.findLast(({ kind }) => kind !== 'media');
  return last?.kind === 'notice' ? last : undefined;
}

/** A check repeats what the earlier ones left unseen, so the last to see a screen has it all. */
export const unseenIn = (entries: Entry[]): Unseen[] =>
  entries.filter((entry) => entry.kind === 'check').findLast(({ check }) => check.target)?.check
    .unseen ?? [];

/** Nothing if no check or measurement saw the work. */
function whyPassed(entries: Entry[], unseen: Unseen[]): string | undefined {
  const checks = entries.filter((entry) => entry.kind === 'check');
  const { check, mended } = checks.at(-1) ?? {};
  const kept = checks.findLast(({ check }) => check.verdict === 'BROKEN' && check.expected);
  if (kept) return `Defects kept on purpose: ${kept.check.expected}`;
  if (check?.failing && check.verdict !== 'NO_CHANGE') {
    return mended ? 'A later look no longer found its fault.' : 'You said that it has no defect.';
  }
  const passes = checks.filter(({ check }) => check.verdict === 'PASS');
  if (passes.length > 0) return describePasses(passes);
  if (check?.verdict === 'NO_CHANGE' && !check.failing && unseen.length === 0) {
    return check.expected ? `No change, as expected: ${check.expected}` : NOTHING_CHANGED;
  }
  const made = latestRenders(entries).map(({ measurement }) => measurement.path);
  return !check && made.length > 0 ? `Made ${nameSome(made)}.` : undefined;
}

/** Each pass tells only what changed since the one before, so the last alone is not the turn. */
function describePasses(passes: CheckEntry[]): string {
  const reasons = [...new Set(passes.map(({ check }) => check.reason))];
  const more = reasons.splice(MOST_PASSES_TOLD).length;
  return [...reasons, ...(more > 0 ? [`And ${count(more, 'more change')}.`] : [])].join(' ');
}

function describeWarnings(media: MediaEntry[]): string {
  const paths = media.map(({ measurement }) => measurement.path);
  if (media.length > 1) return `${nameSome(paths)} have warnings.`;
  return `${nameSome(paths)}: ${media[0]!.measurement.warnings.map(({ text }) => text).join(', ')}.`;
}

/** Such as `2 files not seen`. */
function describeUnseen(unseen: Unseen[]): string {
  const files = unseen.filter(({ file }) => file).length;
  const pages = unseen.length - files;
  const parts = [files > 0 && count(files, 'file'), pages > 0 && count(pages, 'page')];
  return `${parts.filter(Boolean).join(' and ')} not seen`;
}

/** The latest failure of each view that nothing has mended. */
export function standingFailures(entries: Entry[]): CheckEntry[] {
  const failures = entries
    .filter((entry) => entry.kind === 'check')
    .filter(({ check, mended }) => check.failing && !mended);
  const viewOf = ({ check }: CheckEntry) => check.views?.[0]?.key ?? check.target?.device_id;
  return [...new Map(failures.map((entry) => [viewOf(entry), entry])).values()];
}

/** The last measurement of each file. */
export function latestRenders(entries: Entry[]): MediaEntry[] {
  const media = entries.filter((entry) => entry.kind === 'media');
  return [...new Map(media.map((entry) => [entry.measurement.path, entry])).values()];
}

/** Such as `Cart.tsx and 2 more files`. */
export function nameSome(files: string[]): string {
  const names = [...new Set(files)].map(baseName);
  if (names.length <= 2) return names.join(' and ');
  return `${names[0]} and ${count(names.length - 1, 'more file')}`;
}

/** The files that have a diff, then any others that the turn's checks name, as an old turn's do. */
export function filesOfTurn(diffs: FileDiff[], entries: Entry[]): FileDiff[] {
  const named = entries.flatMap((entry) => (entry.kind === 'media' ? [] : entry.files));
  const others = [...new Set(named)].filter((path) => !diffs.some((diff) => diff.path === path));
  return [...diffs, ...others.map((path): FileDiff => ({ path, status: 'edited', hunks: [] }))];
}
