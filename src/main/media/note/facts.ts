// Pure: the figures of a note. Some are always given, and the rest only when they tell something.
import type { Span } from '../../../shared/measurement.ts';
import { count } from '../../../shared/text.ts';
import { timestamp } from '../../imaging/media.ts';
import { toBox } from '../../judge/boxes.ts';
import type { Evidence } from '../evidence.ts';
import type { Figures } from '../figures.ts';
import { LUFS_FLOOR, SILENCE_DB } from '../sound/track.ts';
import { shareOf } from '../statistics.ts';
import { ICON_SIDE } from '../warnings/layout.ts';
import { isStatic } from '../warnings/sound.ts';
import { listed, percent } from '../words.ts';

/** The note is read on every render, so lists are cut short; the history has them whole. */
const LISTED = 4;
/** Under this share of moving half-seconds, a reader would take the picture for frozen. */
const SEEMS_FROZEN = 0.1;
/** Film, television and screens run between these. */
const USUAL_FPS = { least: 23, most: 61 };
/** Content that takes less of the frame than this leaves most of it unused. */
const SMALL_CONTENT = 0.25;
/** Below this, sound is as dull as a telephone's. */
const LOW_SAMPLE_RATE = 16_000;
const PAPERS: Record<string, string> = { '595x842': 'A4', '612x792': 'Letter', '842x1191': 'A3' };

export function factsOf(figures: Figures, evidence: Evidence): string[] {
  const { kind, filled, motion, brightness, transparent = 0 } = figures;
  const where = kind === 'video' ? ' on the median frame' : '';
  return [
    evidence.spriteSheet && 'definitions for a page to use, with no picture of its own',
    shapeOf(figures).join(', '),
    filled !== undefined && `frame filled ${percent(filled)}${where}`,
    motion !== undefined && `something moves in ${percent(motion)} of half-seconds`,
    motion !== undefined && motion < SEEMS_FROZEN && smallMotion(motion, evidence),
    brightness !== undefined && `brightness ${Math.round(brightness)}/255`,
    transparent >= 0.005 && `${percent(transparent)} transparent (measured over mid-grey)`,
    ...(brightness === undefined ? [] : evidence.remarks),
    ...soundFacts(figures, evidence),
    ...frameFacts(figures, evidence),
    contentFact(figures, evidence),
    !!figures.blank_pages?.length &&
      `blank pages: ${listed(figures.blank_pages.map(String), LISTED)}`,
  ].filter((fact): fact is string => Boolean(fact));
}

/** Length and size, as a note and a sheet begin. */
export function shapeOf({ duration_s, width, height, pages }: Figures): string[] {
  const size = width && `${width}x${height}`;
  const paper = PAPERS[`${size}`] ?? PAPERS[`${height}x${width}`]?.concat(' landscape');
  const parts = pages
    ? [count(pages, 'page'), size && `${size} pt${paper ? ` (${paper})` : ''}`]
    : [duration_s && `${duration_s.toFixed(1)} s`, size];
  return parts.filter((part) => typeof part === 'string');
}

function smallMotion(motion: number, { samples }: Evidence): string | undefined {
  const compared = samples?.inOrder.filter(({ changed }) => changed !== undefined) ?? [];
  const share = shareOf(compared, ({ changed }) => changed!);
  return share > motion + 0.005 ? `small parts move in ${percent(share)}` : undefined;
}

const warns = ({ warnings }: Figures, ...codes: string[]) =>
  warnings.some(({ code }) => codes.includes(code));

function soundFacts(figures: Figures, { track }: Evidence) {
  const { kind, brightness, lufs, silences = [], sample_rate = 0, channels = 0 } = figures;
  if (!track) return kind === 'video' && brightness !== undefined ? ['no sound track'] : [];
  if (lufs === undefined) return [];
  const level =
    lufs <= LUFS_FLOOR && track.peakDb >= SILENCE_DB
      ? `peak ${track.peakDb.toFixed(1)} dB (too brief for LUFS)`
      : `${lufs.toFixed(1)} LUFS`;
  const pauses = listed(silences.map(range), LISTED);
  const unusual = sample_rate < LOW_SAMPLE_RATE || channels > 2;
  return [
    `sound ${level}`,
    pauses ? `silent ${pauses}` : 'no silences',
    kind === 'sound' && !warns(figures, 'noise') && isStatic(track) && 'mostly hiss',
    (unusual || warns(figures, 'noise', 'dead_channel')) &&
      `${sample_rate} Hz, ${count(channels, 'channel')}`,
  ];
}

function frameFacts(figures: Figures, { signature }: Evidence) {
  const { kind, frames, frame_rate: rate, aspect } = figures;
  if (frames === undefined) return [];
  if (kind === 'still' || rate === undefined) return [count(frames, 'frame')];
  // An animated image has any rate that its maker liked.
  const unusual = !signature?.isImage && (rate < USUAL_FPS.least || rate > USUAL_FPS.most);
  return [
    (unusual || warns(figures, 'few_frames', 'blank_frames', 'blank_end')) &&
      `${count(frames, 'frame')} at ${Number(rate.toPrecision(3))} fps`,
    aspect && `plays at ${aspect}`,
  ];
}

function contentFact(figures: Figures, { samples, playerShowsMore }: Evidence): string | undefined {
  const { content_box: region, width = 0, height = 0 } = figures;
  if (!region || playerShowsMore || Math.min(width, height) < ICON_SIDE) return undefined;
  const share = region.w * region.h;
  const hasBars =
    share < 0.9 && samples?.inOrder.some((it) => it.content?.inset && it.content.onBlack);
  if (share >= SMALL_CONTENT && !hasBars && !warns(figures, 'in_corner')) return undefined;
  const { x, y, w, h } = toBox(region, { width, height });
  return `content within ${w}x${h} at ${x},${y}`;
}

const range = ({ start_s, end_s }: Span) =>
  `${timestamp(start_s).replace(' s', '')}-${timestamp(end_s)}`;
