import { grow, right } from '../../../../judge/boxes.ts';
import type { Judgement } from '../../../../judge/types.ts';
import { MARGIN, type Panel } from './arrange.ts';
import { BADGE, drawBadge } from './badges.ts';
import type { Highlight } from './shown-view.ts';
import { rect, text, widthOf, wrap } from './svg.ts';
import { COLOURS, VERDICT_COLOURS } from './theme.ts';

const CAPTION_SIZE = 12;
const BODY = { size: 14, leading: 18, padding: 6 };
const GAP = 10;
const MOST_WARNINGS = 2;

/** What the bar along the bottom says. */
export interface Outcome extends Pick<Judgement, 'verdict' | 'reason'> {
  warnings: string[];
  /** The reason is cut after this many lines. The check's text has all of it. */
  lines: number;
}

/** A panel's hairline frame, and above it the side, the view and the kind of each numbered box. */
export function drawCaption(
  { crop, side, place }: Panel,
  highlights: Highlight[],
  end: number,
): string {
  const { label, before } = crop.view;
  const name = before ? side.toUpperCase() : 'NOW';
  const y = place.y - 7;
  const style = { y, 'font-size': CAPTION_SIZE, fill: COLOURS.caption };
  const parts = [
    rect(grow(place, 0.5), { fill: 'none', stroke: COLOURS.outline }),
    text(name, { ...style, x: place.x, 'font-weight': 'bold' }),
  ];
  let x = place.x + widthOf(name, CAPTION_SIZE) + GAP;
  // One side names the view, so that the other has room for the kinds.
  const notes = side === 'before' || !before ? [label, crop.zoom > 1 ? 'enlarged' : ''] : [];
  const note = notes.filter(Boolean).join(', ');
  if (note) {
    const [line = ''] = wrap(note, CAPTION_SIZE, end - x, 1);
    parts.push(text(line, { ...style, x }));
    x += widthOf(line, CAPTION_SIZE) + GAP;
  }
  const told = highlights.filter((highlight) => side === 'after' || !highlight.after);
  for (const [number, kind] of new Map(
    told.map((highlight) => [highlight.number, highlight.kind]),
  )) {
    const words = kind.replace('_', ' ');
    const badge = { x, y: y - 12, w: BADGE, h: BADGE };
    x = right(badge) + 4 + widthOf(words, CAPTION_SIZE) + GAP;
    if (x - GAP > end) break;
    parts.push(drawBadge(number, badge), text(words, { ...style, x: right(badge) + 4 }));
  }
  return parts.join('');
}

export const heightOfBar = (outcome: Outcome, width: number): number =>
  linesOf(outcome, width).length * BODY.leading + 2 * BODY.padding;

/** The bar along the bottom: the verdict, its reason and any warnings. */
export function drawBar(outcome: Outcome, width: number, top: number): string {
  const { verdict } = outcome;
  const style = (line: number) => ({
    y: top + BODY.padding + BODY.size + line * BODY.leading,
    'font-size': BODY.size,
    fill: COLOURS.white,
  });
  const bar = { x: 0, y: top, w: width, h: heightOfBar(outcome, width) };
  return [
    rect(bar, { fill: VERDICT_COLOURS[verdict] }),
    text(verdict, { ...style(0), x: MARGIN, 'font-weight': 'bold' }),
    ...linesOf(outcome, width).map((line, at) =>
      text(line, { ...style(at), x: indentOf(outcome) }),
    ),
  ].join('');
}

function linesOf(outcome: Outcome, width: number): string[] {
  const room = width - indentOf(outcome);
  const warnings = outcome.warnings.slice(0, MOST_WARNINGS);
  return [
    ...wrap(outcome.reason, BODY.size, room, outcome.lines),
    ...warnings.flatMap((warning) => wrap(`Warning: ${warning}`, BODY.size, room, 1)),
  ];
}

const indentOf = ({ verdict }: Outcome) => MARGIN + widthOf(verdict, BODY.size) + GAP;
