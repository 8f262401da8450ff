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

/** Whether a page's one fault is an exception that left it drawn, as many sound pages have. */
export function onlyThrows({
  judgement,
  after,
}: Pick<Observation, 'judgement' | 'after'>): boolean {
  if (!after.signals.page) return false;
  const { exceptions, text, status = 200, ...page } = after.signals.page;
  const isDrawn =
    text.length > 0 && status < 400 && !(page.overlay ?? page.hung ?? page.unreachable);
  return judgement.verdict === 'ERROR_SCREEN' && exceptions.length > 0 && isDrawn;
}

/** If a second load throws nothing new, judges the page again with what it threw as a warning. */
export async function excuseFluke(
  camera: Camera,
  before: Snapshot,
  seen: Observation,
  judge: (after: Snapshot) => Promise<Observation['judgement']>,
): Promise<void> {
  const reloading = camera.target.refresh({}, camera.signal).then(() => takeSnapshot(camera));
  const { signals } = (await reloading.catch(() => undefined)) ?? {};
  if (!signals || findReportedProblem(signals, before.signals)) return;
  const page = seen.after.signals.page!;
  const thrown = page.exceptions.filter(
    (each) => !isLogged(each, page) && !signals.page!.exceptions.includes(each),
  );
  page.consoleErrors = [...(page.consoleErrors ?? []), ...thrown];
  page.exceptions = signals.page!.exceptions;
  seen.judgement = await judge(seen.after);
  // It is no excuse for a later edit's error.
  page.consoleErrors = signals.page!.consoleErrors;
}
