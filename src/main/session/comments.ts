// The user's comments, in words for the agent.
import path from 'node:path';
import type { Region, Size } from '../../shared/check.ts';
import type { Entry, Feedback, Mark } from '../../shared/history.ts';
import { letterOf } from '../../shared/comments.ts';
import { nameSource } from '../../shared/file-names.ts';
import { plain, quote } from '../../shared/text.ts';
import type { Turn } from '../../shared/turn.ts';
import { nameView } from '../../shared/views.ts';

interface Comment {
  feedback: Feedback;
  entry?: Entry;
  turn?: Turn;
  /** The entries that its marks name. */
  marked?: Entry[];
}

/** One comment, with all that an agent needs to find what it is about. */
export function describeComment(about: Comment): string {
  const { feedback, entry, turn } = about;
  const inherited = feedback.delivered?.to !== undefined;
  const asked = turn?.prompt && (inherited || !entry) ? ` on ${quote(turn.prompt, 160)}` : '';
  const work = `${inherited ? "an earlier session's" : 'your'} work${asked}`;
  const subject = entry && subjectOf(entry);
  const reviewed = subject ? subject + (inherited ? `, from ${work},` : '') : work;
  return [
    `[glance] The user reviewed ${reviewed} and sent it back: ${JSON.stringify(feedback.comment)}`,
    ...describeMarks(about, 'They'),
  ].join(' ');
}

/** The same in the user's own voice, for an agent that knows nothing of the turn. */
export function commentAsPrompt(about: Comment): string {
  const { feedback, entry, turn } = about;
  const subject = turn?.prompt
    ? `the work on ${quote(turn.prompt, 160)}`
    : entry && subjectOf(entry);
  const context = [subject && `This is about ${subject}.`, ...describeMarks(about, 'I')];
  return [feedback.comment, context.filter(Boolean).join('\n')].filter(Boolean).join('\n\n');
}

const describeMarks = ({ feedback, entry, marked }: Comment, who: string): string[] =>
  feedback.marks.map((mark, index, all) => {
    const own = marked?.find(({ id }) => id === mark.entry_id) ?? entry;
    return `${who} ${describeMark(mark, all.length > 1 ? ` (${letterOf(index)})` : '', own)}`;
  });

function subjectOf(entry: Entry): string | undefined {
  if (entry.kind === 'media') return plain(entry.measurement.path);
  if (entry.kind === 'check' && entry.check.target) {
    return `the screen of ${plain(entry.check.target.name)}`;
  }
  const names = entry.files.slice(0, 3).map((file) => plain(path.basename(file), 60));
  return names.join(', ') || undefined;
}

function describeMark(mark: Mark, number: string, entry?: Entry): string {
  const moment = mark.at_s === undefined ? '' : ` at ${mark.at_s.toFixed(1)} s`;
  const page = mark.page ? ` on page ${mark.page}` : '';
  const file = entry?.kind === 'media' ? ` in ${plain(entry.measurement.path)}${page}` : '';
  if (!mark.region) return `marked the moment${number}${file}${moment}.`;
  const views = entry?.kind === 'check' ? entry.check.views : undefined;
  const view = views?.find(({ key }) => key === mark.view);
  const where = view?.route ? ` on ${plain(nameView(view), 300)}` : file;
  const round = mark.element ? `, round ${plain(mark.element, 300)}` : '';
  const from = mark.source ? `, from ${plain(nameSource(mark.source), 300)}` : '';
  // A document is measured in points, and by its first page alone.
  const size = mark.page ? null : (view?.after_size ?? sizeOf(entry));
  return `drew a box${number}${where}${moment} ${describeBox(mark.region, size)}${round}${from}.`;
}

function sizeOf(entry?: Entry): Size | null {
  if (entry?.kind === 'check') return entry.after_size;
  const { width, height } = entry?.kind === 'media' ? entry.measurement : {};
  return width && height ? { width, height } : null;
}

function describeBox({ x, y, w, h }: Region, size: Size | null): string {
  const percent = (fraction: number) => `${Math.round(fraction * 100)}%`;
  const across = `from ${percent(x)} to ${percent(x + w)} across`;
  const down = `${percent(y)} to ${percent(y + h)} down`;
  if (!size) return `${across} and ${down}`;
  const { width, height } = size;
  const [left, top, wide, high] = [x * width, y * height, w * width, h * height].map(Math.round);
  return `${across} and ${down} (${wide}x${high} px at ${left},${top} of ${width}x${height})`;
}
