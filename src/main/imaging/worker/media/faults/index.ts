// The faults of a still that take its full detail to see.
import type { MediaWarning } from '../../../../../shared/measurement.ts';
import type { Box } from '../../../../../shared/signals.ts';
import { quote } from '../../../../../shared/text.ts';
import type { Bitmap } from '../../../media.ts';
import { plotsOn } from './axes.ts';
import { findCutLabels, findCutLine } from './cut-text.ts';
import { isEmptyPlot } from './empty-plot.ts';
import { findErrorInScreenshot } from './error-page.ts';
import { type Paper, paperOf, strongMarksOn } from './paper.ts';

/** An icon or a sprite this small holds neither a plot nor a line of text. */
const SMALLEST_SIDE = 100;
/** A scale or a few words make more marks than this, so with fewer there is nothing to read. */
const FEWEST_MARKS = 6;

/** What the picture came from: a bitmap's own bytes, or whether a drawing's source sets text. */
type Source = { bytes: Buffer } | { setsText: boolean };

export async function faultsOf(picture: Bitmap, source: Source): Promise<MediaWarning[]> {
  if (Math.min(picture.width, picture.height) < SMALLEST_SIDE) return [];
  const paper = paperOf(picture);
  const marks = paper ? strongMarksOn(paper) : [];
  if (paper && marks.length < FEWEST_MARKS) return [];
  const plots = paper ? plotsOn(paper) : [];
  if (paper && plots.length > 0) return plotFaults(paper, marks, plots);
  // The figures are worth having even when text cannot be read.
  return textFaults(picture, source, paper, marks).catch(() => []);
}

async function textFaults(
  { width, height, rgba }: Bitmap,
  source: Source,
  paper: Paper | undefined,
  marks: Box[],
): Promise<MediaWarning[]> {
  const isScreen = 'bytes' in source && rgba[3] === 255;
  const error = isScreen
    ? await findErrorInScreenshot(source.bytes, { data: rgba, width, height })
    : undefined;
  if (error !== undefined) {
    const text = `a screenshot of an error page${error && `: ${quote(error, 120)}`}`;
    return [{ code: 'error_page', text }];
  }
  // A wordmark, in outlines or on transparency, is cropped to its letters on purpose.
  const mayCut = 'bytes' in source ? !paper?.transparent : source.setsText;
  const cut = paper && mayCut ? await findCutLine(paper, marks) : undefined;
  if (!cut) return [];
  const where = cut.isNext ? `, ${cut.side === 'top' ? 'above' : 'below'}` : ':';
  const text = `text runs into the ${cut.side} edge${where} ${quote(cut.text, 60)}`;
  const advice = 'wrap it, shrink it or widen the canvas';
  return [{ code: 'cut_text', text, advice }];
}

function plotFaults(paper: Paper, marks: Box[], plots: Box[]): MediaWarning[] {
  const faults: MediaWarning[] = [];
  const empty = plots.filter((plot) => isEmptyPlot(paper, plot)).length;
  if (empty > 0) {
    const which = plots.length > 1 ? `${empty} of ${plots.length} plots` : 'the plot';
    const text = `nothing is drawn inside the axes of ${which}`;
    const advice = 'check that the data is not empty, NaN or outside the limits';
    faults.push({ code: 'empty_plot', text, advice });
  }
  const sides = findCutLabels(paper, marks, plots);
  if (sides.length > 0) {
    const text = `labels are cut by the ${sides.join(' and ')} edge`;
    const advice = `widen the margin; in matplotlib, save with bbox_inches='tight'`;
    faults.push({ code: 'cut_text', text, advice });
  }
  return faults;
}
