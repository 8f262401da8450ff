import type { Region } from '../../../shared/check.ts';
import type { Channel, Entry, Feedback } from '../../../shared/history.ts';
import { nameFiles } from '../gate/wording.ts';
import type { Visit } from './visit.ts';

/** What the user has sent back from the window since the agent last heard. Each is given once. */
export function takeFeedback({ services, session, isParent, dueAt }: Visit, by: Channel) {
  // An answer that is late reaches no one, and the comment would be lost with it.
  if (!isParent || Date.now() > dueAt) return undefined;
  return services.store.feedback.take(session.id, by).map(describe).join('\n') || undefined;
}

function describe({ feedback, entry }: { feedback: Feedback; entry: Entry }): string {
  const screen = entry.kind === 'check' ? entry.check.target?.name : undefined;
  const subject = screen ? `the screen of ${screen}` : nameFiles(entry.files) || 'your work';
  const box = feedback.region ? ` They drew a box ${describeBox(feedback.region, entry)}.` : '';
  const comment = JSON.stringify(feedback.comment);
  return `[glance] The user reviewed ${subject} and sent it back: ${comment}${box}`;
}

function describeBox({ x, y, w, h }: Region, entry: Entry): string {
  const percent = (fraction: number) => `${Math.round(fraction * 100)}%`;
  const across = `from ${percent(x)} to ${percent(x + w)} across`;
  const down = `${percent(y)} to ${percent(y + h)} down`;
  const size = entry.kind === 'check' ? entry.after_size : null;
  if (!size) return `${across} and ${down}`;
  const { width, height } = size;
  const [left, top, wide, high] = [x * width, y * height, w * width, h * height].map(Math.round);
  return `${across} and ${down} (${wide}x${high} px at ${left},${top} of ${width}x${height})`;
}
