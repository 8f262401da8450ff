// What can be told from one screen.
import type { Finding } from '../../../shared/check.ts';
import { coded } from '../../../shared/findings.ts';
import type { Box } from '../../../shared/signals.ts';
import type { Platform } from '../../../shared/verdicts.ts';
import { hex } from '../colour.ts';
import { appFailure, findNewTrace, newAppErrors, warnOfAppErrors } from '../phone/errors.ts';
import { hasPhoneTree, type PhoneScreen, withExactText } from '../phone/exact-text.ts';
import type { Screen } from '../types.ts';
import {
  findBannerShape,
  findDifferingBanner,
  findLoadingBanner,
  findProgressStrip,
} from './banner.ts';
import { blankColour } from './blank.ts';
import { consoleWarnings } from './console.ts';
import { findShownError } from './errors/index.ts';
import { findNotFoundNotice } from './lost-content.ts';
import { type MeasuredScreen, measureScreen } from './measured.ts';
import { findPrintedTrace } from './printed-trace.ts';
import { blankScreen, type Problem } from './problem.ts';
import { isReplaced } from './replaced.ts';
import { findReportedProblem, warnOfLogin } from './reported.ts';
import { toastsOf } from './toast.ts';
import { newWarnings } from './warnings.ts';

/** A tree with fewer lines may be of a web view or a canvas, whose words only OCR gets. */
const FEWEST_LINES = 3;

interface Inspection {
  problem?: Problem;
  /** A loading banner is up. */
  loading: boolean;
  warnings: Finding[];
}

interface InspectOptions {
  before?: Screen;
  platform?: Platform;
  /** The project's folder. */
  root?: string;
  /** Much changed or there is no baseline, so reading the whole frame is justified. */
  thorough: boolean;
  /** What the edit wrote, if this is the app's page for a wrong address, which is meant to say so. */
  notice?: string;
}

/** Whether a screen is an error, blank or still loading, and what on it deserves a warning. */
export async function inspect(after: Screen, options: InspectOptions): Promise<Inspection> {
  const { before, platform, root, thorough } = options;
  const reported =
    findReportedProblem(after.signals, before?.signals) ??
    findNotFoundNotice(after.signals.page, before?.signals.page, options.notice);
  if (reported) return { problem: reported, loading: false, warnings: [] };

  const wall = warnOfLogin(after.signals);
  if (wall) return { loading: false, warnings: [{ code: 'login', text: wall }] };

  const screen = measureScreen(after, platform);
  let banner = await findLoadingBanner(screen);
  let blank = blankUnder(screen, banner);
  if (!blank) {
    const justified = thorough || (before !== undefined && isReplaced(before.pixels, after.pixels));
    const { page } = after.signals;
    const problem =
      (hasPhoneTree(after)
        ? await findErrorInTree(after, options)
        : await findShownError(screen, justified)) ??
      (page && root ? findPrintedTrace(page, before?.signals.page, root) : undefined);
    if (problem) return { problem, loading: banner !== undefined, warnings: [] };
    if (justified && !banner) {
      banner = await findProgressStrip(screen);
      blank = banner && blankUnder(screen, banner);
    }
  }
  const errors = newAppErrors(after.signals.device, before?.signals.device);
  if (blank && !banner && errors[0])
    blank = appFailure(errors[0], 'The screen is blank after an error');
  const warnings = [
    ...warnOfAppErrors(errors),
    ...coded('framework', await newWarnings(after, before)),
  ];
  warnings.push(...coded('console', consoleWarnings(after.signals.page, before?.signals.page)));
  return { ...(blank && { problem: blank }), loading: banner !== undefined, warnings };
}

/** What has a look of its own, as Flutter's error widget does, may be in no tree, and is still read. */
async function findErrorInTree(after: PhoneScreen, { before, platform, thorough }: InspectOptions) {
  const isMute = after.tree.runs.length < FEWEST_LINES;
  return (
    (await findShownError(measureScreen(withExactText(after), platform), true)) ??
    findNewTrace(after, before) ??
    findShownError(measureScreen(after, platform), thorough && isMute)
  );
}

/** The loading banners of two frames, confirmed by their words. A difference there is no change. */
export async function bannersOf(a: Screen, b: Screen, platform?: Platform): Promise<Box[]> {
  const found = await Promise.all([
    findDifferingBanner(measureScreen(a, platform), b.pixels),
    findDifferingBanner(measureScreen(b, platform), a.pixels),
  ]);
  return found.filter((box) => box !== undefined);
}

/** Whatever looks like a loading banner, with no text read. It may be the app's own header. */
export const bannerShapes = (screens: Screen[], platform?: Platform): Box[] =>
  screens.flatMap((screen) => findBannerShape(measureScreen(screen, platform)) ?? []);

function blankUnder(screen: MeasuredScreen, banner?: Box): Problem | undefined {
  const toasts = toastsOf(screen.pixels).map(({ box }) => box);
  const colour = blankColour(screen, [...(banner ? [banner] : []), ...toasts, ...badges(screen)]);
  if (colour === undefined) return undefined;
  const where = banner ? 'under the loading banner' : 'on the screen';
  // The baseline had this exception too, so it is no error screen, but it is the likely cause.
  const [exception] = screen.signals.page?.exceptions ?? [];
  return blankScreen(`Nothing is drawn ${where}: it is plain ${hex(colour)}.`, exception);
}

/** Where a dev tool draws over a page. */
export const badges = ({ signals }: Screen): Box[] => signals.page?.badges ?? [];
