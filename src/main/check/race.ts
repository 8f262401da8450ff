// A page may look or log otherwise only because its scripts or its data came in another order.
import { plainUrl } from '../capture/web/traffic/request.ts';
import type { Snapshot } from '../imaging/snapshot.ts';
import { isLogged } from '../judge/health/console.ts';
import { findReportedProblem } from '../judge/health/reported.ts';
import { SHEET } from '../source/languages.ts';
import { type Camera, takeSnapshot } from './camera.ts';
import type { Observation } from './observe.ts';
import type { Subject } from './subject.ts';

/** The order of the after's arrivals, if the before had another and the verdict may rest on that. */
export async function doubtfulOrder(
  { turnLines, files }: Subject,
  before: Snapshot,
  { after, judgement: { verdict, changes } }: Observation,
): Promise<string[] | undefined> {
  const [olds, news] = [before, after].map(
    ({ signals }) => signals.page?.arrivals?.map(plainUrl) ?? [],
  );
  const order = news!.filter((url) => olds!.includes(url));
  const isSame = olds!.filter((url) => order.includes(url)).join() === order.join();
  if (isSame || verdict === 'NO_CHANGE' || verdict === 'NO_BASELINE') return undefined;
  if (verdict !== 'PASS') return order;

  // A change that is plainly the edit's saves most checks the second load.
  const lines = [...(await turnLines).values()];
  const text = lines.map(({ added, removed }) => `${added}\n${removed}`).join('\n');
  const isRestyled =
    files.some((file) => SHEET.test(file)) || /\b(?:class\w*|style|sx)=/.test(text);
  const isEdits = changes.some(
    ({ kind, text_before, text_after }) =>
      (kind === 'recoloured' && isRestyled) ||
      (kind !== 'moved' &&
        [text_before, text_after].some(
          (words) => words && words.length > 3 && text.includes(words),
        )),
  );
  return isEdits ? undefined : order;
}

/** Whether a page's one fault is that a dev tool's badge counts something that was logged. */
export function onlyLogs({ after, judgement }: Observation): boolean {
  const page = after.signals.page!;
  const { exceptions } = page;
  const isOnlyBadge = exceptions.length > 0 && exceptions.every((each) => isLogged(each, page));
  return judgement.verdict === 'ERROR_SCREEN' && isOnlyBadge && !page.overlay;
}

/** What the page says of itself on a second load, if it is sound then. */
export async function soundOnReload(camera: Camera, before: Snapshot) {
  await camera.target.refresh({}, camera.signal);
  const { signals } = await takeSnapshot(camera);
  return findReportedProblem(signals, before.signals) ? undefined : signals.page;
}
