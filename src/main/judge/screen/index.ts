// What can be told from one screen.
import type { Box } from '../../../shared/signals.ts';
import type { Platform } from '../../../shared/verdicts.ts';
import type { Screen } from '../types.ts';
import { bannerShape, loadingBanner } from './banner.ts';
import { blankColour } from './blank.ts';
import { hex } from './colour.ts';
import { shownError } from './errors.ts';
import { blankScreen, type Problem } from './problem.ts';
import { reportedBlank, reportedProblem } from './reported.ts';
import { isReplaced } from './survey.ts';
import { viewOf } from './view.ts';

export interface Inspection {
  problem?: Problem;
  /** A loading banner is up. */
  loading: boolean;
  warnings: string[];
}

export interface InspectOptions {
  before?: Screen;
  platform?: Platform;
  /** Much changed or there is no baseline, so reading the whole frame is justified. */
  thorough: boolean;
}

/** Whether a screen is an error, blank or still loading, and what on it deserves a warning. */
export async function inspect(after: Screen, options: InspectOptions): Promise<Inspection> {
  const { before, platform, thorough } = options;
  const reported = reportedProblem(after.signals, before?.signals);
  if (reported) return { problem: reported, loading: false, warnings: [] };

  const view = viewOf(after, platform);
  const banner = await loadingBanner(view);
  const found = { loading: banner !== undefined, warnings: [] };
  const colour = blankColour(view, [...(banner ? [banner] : []), ...badges(after)]);
  if (colour !== undefined) {
    const where = banner ? 'under the loading banner' : 'on the screen';
    const blank = blankScreen(`Nothing is drawn ${where}: it is plain ${hex(colour)}.`);
    return { ...found, problem: reportedBlank(after.signals) ?? blank };
  }
  const replaced = before !== undefined && isReplaced(before.pixels, after.pixels);
  const problem = await shownError(view, thorough || replaced);
  return problem ? { ...found, problem } : found;
}

/** What dev tools draw over the app, where a difference is no change. */
export function devChrome(screen: Screen, platform?: Platform): Box[] {
  const banner = bannerShape(viewOf(screen, platform));
  return [...(banner ? [banner] : []), ...badges(screen)];
}

const badges = ({ signals }: Screen): Box[] => signals.page?.badges ?? [];
