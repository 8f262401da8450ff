// What the page or the device says about itself, which beats anything that pixels suggest.
import type { DeviceSignals, PageSignals, Signals } from '../../../shared/signals.ts';
import { plain } from '../../../shared/text.ts';
import { appFailure, newAppErrors } from '../phone/errors.ts';
import { errorKey, isLogged, newErrors } from './console.ts';
import { findCaughtCrash, findLostPage } from './lost-content.ts';
import { blankScreen, errorScreen, type Problem } from './problem.ts';

const NAME_LIMIT = 80;
/** How capture lists code that never ran in the page, and so threw nothing there. */
const UNBUILT = /^(The server failed to build (?:the app|\S+?))(?:: ([^]+))?$/;
/** React only logs this, and goes on using a whole core. */
const RENDER_LOOP = /Maximum update depth exceeded/;
const HIDDEN = {
  asleep: 'The screen is asleep. Wake the device and check again.',
  protected:
    'This is a protected screen (FLAG_SECURE), which Android hides from screenshots. Turn the flag off in debug builds.',
};

/** The error or blank screen that the signals tell of, with no look at the pixels. */
export function findReportedProblem(after: Signals, before?: Signals): Problem | undefined {
  if (after.page) return pageProblem(after.page, before?.page);
  return after.device && deviceProblem(after.device, before?.device);
}

/** A sentence for a page that the server keeps behind a login, which is no fault of the page. */
export function warnOfLogin({ page }: Signals): string | undefined {
  if (page?.status !== 401 && page?.status !== 403) return undefined;
  return `The server answered ${page.status}, so the page is behind a login. The user can run \`glance login\`, or put a name and password in the URL.`;
}

function pageProblem(page: PageSignals, before?: PageSignals): Problem | undefined {
  if (page.unreachable) {
    return errorScreen(`The dev server does not answer (${plain(page.unreachable, NAME_LIMIT)})`);
  }
  if (page.hung) return errorScreen('The page hangs: its script never gives control back');
  if (page.overlay) {
    const tool = plain(page.overlay.tool, NAME_LIMIT);
    const { text } = page.overlay;
    return errorScreen(`${tool} shows its error overlay`, withoutCodeFrame(text), text);
  }
  if (page.status !== undefined && page.status >= 500) {
    const told = page.exceptions.map((message) => UNBUILT.exec(message)?.[2]).find(Boolean);
    const text = told ?? page.text.map((line) => line.text).join('\n');
    return errorScreen(`The server answered with status ${page.status}`, text);
  }
  if (isRefusedForm(page)) {
    const what = `The server refused the form with status ${page.status}, and it has no hidden field for a token`;
    return errorScreen(what, page.text.map((line) => line.text).join('\n'));
  }
  const known = new Set(before?.exceptions.map(errorKey));
  // A dev tool's badge that was red already tells nothing new, and an unsound page's logs come and go.
  const isReport = (message: string) => !!before?.consoleErrors?.length && isLogged(message, page);
  const fresh = page.exceptions.filter((each) => !known.has(errorKey(each)) && !isReport(each));
  if (fresh.length === 0)
    return (
      before &&
      (findRenderLoop(page, before) ?? findLostPage(page, before) ?? findCaughtCrash(page, before))
    );
  const [, unbuilt, why = ''] = UNBUILT.exec(fresh[0]!) ?? [];
  if (unbuilt) return errorScreen(plain(unbuilt), withoutCodeFrame(why), fresh.join('\n'));
  return errorScreen('The page threw an uncaught exception', fresh[0], fresh.join('\n'));
}

/** Laravel answers 419. A 400 or a 403 may be for what was sent or by whom, unless it speaks of a token. */
const isRefusedForm = ({ status, click, text }: PageSignals): boolean =>
  (status === 419 ||
    ((status === 400 || status === 403) && text.some((line) => /[cx]srf/i.test(line.text)))) &&
  !!click?.effects.some(({ kind }) => kind === 'sends') &&
  !click.fields.some(({ isHidden, isSent }) => isHidden && isSent);

function findRenderLoop(page: PageSignals, before: PageSignals): Problem | undefined {
  const logged = newErrors(page, before).find((each) => RENDER_LOOP.test(each));
  return logged ? errorScreen('The page draws itself without end', logged) : undefined;
}

/** Numbered source lines and their carets mean nothing once they are joined into one line. */
const withoutCodeFrame = (text: string): string =>
  text.replace(/^[ \t>\d]*[|│].*$/gm, '').replace(/[\u2500-\u257f]/g, '');

function deviceProblem(device: DeviceSignals, before?: DeviceSignals): Problem | undefined {
  const { gone, dialog, screen, build } = device;
  if (build) return errorScreen(plain(build.what), withoutCodeFrame(build.text), build.text);
  if (gone?.log) return errorScreen(`The app ${plain(gone.app, NAME_LIMIT)} crashed`, gone.log);
  if (dialog) {
    const state = dialog.kind === 'crash' ? 'crashed' : 'is not responding';
    return errorScreen(`Android says that ${plain(dialog.app, NAME_LIMIT)} ${state}`);
  }
  if (gone) {
    const app = plain(gone.app, NAME_LIMIT);
    if (gone.log !== undefined) return errorScreen(`The app ${app} crashed`);
    return errorScreen(`${app} ran before the edit, but now the app is not running`);
  }
  const thrown = newAppErrors(device, before).find(({ kind }) => kind === 'thrown');
  if (thrown) return appFailure(thrown, 'The app threw an exception');
  return screen && blankScreen(HIDDEN[screen]);
}
