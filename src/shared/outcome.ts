// What a turn came to. The window and the reports say the same.
import { baseName } from './file-names.ts';
import type { CheckEntry, Entry, MediaEntry } from './history.ts';
import { count } from './text.ts';
import type { FileDiff, Outcome, Turn, TurnSummary } from './turn.ts';
import { forUser, NOTHING_CHANGED } from './user-wording.ts';

/** No agent says that it was interrupted. One that is silent this long is no longer at work. */
const SILENCE_MS = 30 * 60_000;
const MOST_PASSES_TOLD = 3;

/** `entries` are the turn's own, oldest first. */
export function outcomeOf(
  turn: Turn,
  entries: Entry[],
  now: number,
): Pick<TurnSummary, 'outcome' | 'summary' | 'told'> {
  const checks = entries.filter((entry) => entry.kind === 'check');
  const [failure] = standingFailures(entries).slice(-1);
  const notice = entries.findLast((entry) => entry.kind === 'notice');
  const media = latestRenders(entries);
  const warned = media.filter((one) => one.measurement.warnings.length > 0 && !one.mended);
  const passes = checks.filter(({ check }) => check.verdict === 'PASS');
  const last = checks.at(-1);
  const say = (outcome: Outcome, summary: string, ...told: Entry[]) => ({
    outcome,
    summary,
    told: told.map(({ id }) => id),
  });
  const tell = (outcome: Outcome, entry: CheckEntry) => say(outcome, forUser(entry.check), entry);

  if (turn.ended_at === null && now - (entries.at(-1)?.created_at ?? turn.started_at) < SILENCE_MS)
    return last ? tell('working', last) : say('working', '');
  if (failure) return tell('failing', failure);
  if (last?.check.failing) return tell('mended', last);
  if (notice && !notice.mended) {
    // Its own work was checked, and the notice is of what an earlier turn left failing.
    const inherited = last && notice.finding?.code === 'failing';
    return inherited
      ? say('warnings', `An earlier failure still stands. ${forUser(notice)}`, notice)
      : say('unchecked', forUser(notice), notice);
  }
  if (warned.length > 0) return say('warnings', describeWarnings(warned));
  if (turn.ended_at === null) return say('unfinished', 'The agent did not finish this turn.');
  const kept = checks.findLast(({ check }) => check.verdict === 'BROKEN' && check.expected);
  if (kept && !kept.mended)
    return say('warnings', `Defects kept on purpose: ${kept.check.expected}`);
  if (passes.length > 0) return say('passed', describePasses(passes), ...passes);
  if (media.length > 0) return say('made', nameSome(media.map((one) => one.measurement.path)));
  if (last?.check.verdict === 'NO_CHANGE') {
    return say('unchanged', last.check.expected ?? NOTHING_CHANGED);
  }
  if (last) return tell('unchecked', last);
  return say('edited', turn.outcome ?? 'No screen was checked.');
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
