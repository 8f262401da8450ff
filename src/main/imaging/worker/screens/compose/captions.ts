import type { Change } from '../../../../../shared/check.ts';
import { grow, right } from '../../../../judge/boxes.ts';
import type { Judgement } from '../../../../judge/types.ts';
import { BADGE, drawBadge } from './badges.ts';
import { MARGIN, type Panel } from './plan.ts';
import { rect, text, widthOf, wrap } from './svg.ts';
import { COLOURS, VERDICT_COLOURS } from './theme.ts';

const BODY = { size: 23, leading: 31 };
const KEY = { size: 20, leading: 34, gap: 26 };
const MOST_REASON_LINES = 4;
const MOST_WARNINGS = 2;

/** A panel's hairline frame and the words above it. */
export function drawCaption({ side, source, place, detail }: Panel, isAlone: boolean): string {
  const name = isAlone ? 'NOW' : side.toUpperCase();
  const zoom = Number((place.w / source.w).toFixed(1));
  const note = detail ? `change ${detail} at ${zoom}×` : `${source.w} × ${source.h}`;
  const y = place.y - 17;
  const title = { 'font-size': 21, 'font-weight': 'bold', 'letter-spacing': 1.5 };
  const aside = { 'font-size': 18, 'text-anchor': 'end', fill: COLOURS.muted };
  return [
    rect(grow(place, 0.5), { fill: 'none', stroke: COLOURS.outline }),
    text(name, { x: place.x, y, ...title, fill: COLOURS.caption }),
    place.w >= 260 ? text(note, { x: right(place), y, ...aside }) : '',
  ].join('');
}

/** The kind of each numbered change, in rows from `top`. */
export function drawKey(changes: Change[], width: number, top: number) {
  let [x, y] = [MARGIN, top];
  const entries = changes.map((change, index) => {
    const words = change.kind + arrowOf(change);
    const length = BADGE + 8 + widthOf(words, KEY.size);
    if (x + length > width - MARGIN) [x, y] = [MARGIN, y + KEY.leading];
    const style = { x: x + BADGE + 8, y: y + 18, 'font-size': KEY.size, fill: COLOURS.caption };
    const entry = drawBadge(index + 1, { x, y, w: BADGE, h: BADGE }) + text(words, style);
    x += length + KEY.gap;
    return entry;
  });
  return { svg: entries.join(''), height: changes.length > 0 ? y - top + BADGE + KEY.gap : 0 };
}

/** The bar along the bottom: the verdict, its reason and any warnings. */
export function drawVerdictBar(
  { verdict, reason, warnings }: Judgement,
  width: number,
  top: number,
) {
  const room = width - 2 * MARGIN;
  const lines = [
    ...wrap(reason, BODY.size, room, MOST_REASON_LINES),
    ...warnings.slice(0, MOST_WARNINGS).flatMap((w) => wrap(`Warning: ${w}`, BODY.size, room, 1)),
  ];
  const height = 78 + lines.length * BODY.leading;
  const style = { x: MARGIN, fill: COLOURS.white };
  const svg = [
    rect({ x: 0, y: top, w: width, h: height }, { fill: VERDICT_COLOURS[verdict] }),
    text(verdict, { ...style, y: top + 46, 'font-size': 30, 'font-weight': 'bold' }),
    ...lines.map((line, index) =>
      text(line, { ...style, y: top + 82 + index * BODY.leading, 'font-size': BODY.size }),
    ),
  ].join('');
  return { svg, height };
}

function arrowOf({ kind, distance }: Change): string {
  if (kind !== 'moved' || !distance) return '';
  const { dx, dy } = distance;
  if (Math.abs(dy) >= Math.abs(dx)) return dy < 0 ? ' ↑' : ' ↓';
  return dx < 0 ? ' ←' : ' →';
}
