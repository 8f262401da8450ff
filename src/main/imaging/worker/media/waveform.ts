import sharp from 'sharp';
import type { Span } from '../../../../shared/measurement.ts';
import { type Drawing, timestamp, type Wave, type WaveColumn } from '../../media.ts';
import { COLOURS, MARGIN, svg, text, TOP, writePage } from './page.ts';

const WIDTH = 1200;
const HEIGHT = 280;
const AXIS_HEIGHT = 26;
const THUMBNAIL = { width: 240, height: 135 };
const INK = { peak: '#3f7fd9', rms: '#9cc7ff', clipped: '#f87171' };
const TICK_STEPS_S = [0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600];

interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Draws each channel against full scale, with silences shaded and clipping in red. */
export async function drawWaveform(drawing: Drawing & Wave): Promise<void> {
  const { lanes, to } = drawing;
  const markup = waveMarkup(drawing, {
    x: MARGIN,
    y: TOP,
    width: WIDTH,
    height: HEIGHT + AXIS_HEIGHT,
  });
  const small =
    `<rect width="100%" height="100%" fill="${COLOURS.panel}"/>` +
    bars(lanes[0]!.columns, {
      x: 8,
      y: 8,
      width: THUMBNAIL.width - 16,
      height: THUMBNAIL.height - 16,
    });
  await Promise.all([
    writePage(drawing, { width: WIDTH, height: HEIGHT + AXIS_HEIGHT }, markup),
    sharp(svg(THUMBNAIL, small)).png().toFile(to.thumbnail),
  ]);
}

/** The lanes of a wave on a panel, over a time axis. */
export function waveMarkup({ lanes, silences, duration_s, heard }: Wave, whole: Box): string {
  const panel = { ...whole, height: whole.height - AXIS_HEIGHT };
  const xOf = (seconds: number) => panel.x + (seconds / duration_s) * panel.width;
  const height = panel.height / lanes.length;
  const waves = lanes.map(({ name, columns }, lane) => {
    const [x, y] = [xOf(heard.start_s), panel.y + lane * height];
    const box = { x, y: y + 0.06 * height, width: xOf(heard.end_s) - x, height: 0.88 * height };
    return (
      bars(columns, box) + text(name, { x: panel.x + 10, y: y + 20 }, { size: 12, weight: 700 })
    );
  });
  return [
    `<rect x="${panel.x}" y="${panel.y}" width="${panel.width}" height="${panel.height}" rx="8" fill="${COLOURS.panel}"/>`,
    ...ticks(duration_s).map((at) => tick(at, xOf(at), panel)),
    ...silences.map((silence) => shade(silence, xOf, panel)),
    ...waves,
  ].join('');
}

function bars(columns: WaveColumn[], box: Box): string {
  const step = box.width / columns.length;
  const path = (colour: string, amplitudeOf: (column: WaveColumn) => number | undefined) => {
    const strokes = columns.map((column, index) => {
      const amplitude = amplitudeOf(column);
      if (amplitude === undefined) return '';
      // The square root keeps quiet speech visible beside full scale.
      const length = Math.max(1, Math.sqrt(Math.min(1, amplitude)) * box.height);
      return `M${box.x + (index + 0.5) * step} ${box.y + (box.height - length) / 2}v${length}`;
    });
    const width = step < 2 ? step : step - 1;
    return `<path d="${strokes.join('')}" stroke="${colour}" stroke-width="${width}"/>`;
  };
  return (
    path(INK.peak, ({ peak }) => peak) +
    path(INK.rms, ({ rms }) => rms) +
    path(INK.clipped, ({ peak, clipped }) => (clipped ? peak : undefined))
  );
}

function shade(
  { start_s, end_s }: Span,
  xOf: (seconds: number) => number,
  { y, height }: Box,
): string {
  const [x, width] = [xOf(start_s), xOf(end_s) - xOf(start_s)];
  const label = width > 110 ? `silent ${timestamp(end_s - start_s)}` : width > 44 ? 'silent' : '';
  return (
    `<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="#ffffff" opacity="0.07"/>` +
    `<rect x="${x}" y="${y + height - 3}" width="${width}" height="3" fill="${COLOURS.muted}"/>` +
    text(label, { x: x + width / 2, y: y + height - 12 }, { size: 13, anchor: 'middle' })
  );
}

function ticks(duration_s: number): number[] {
  const step = TICK_STEPS_S.find((seconds) => duration_s / seconds <= 12) ?? duration_s / 12;
  return Array.from({ length: Math.ceil((duration_s * 0.97) / step) }, (_, index) => index * step);
}

const tick = (seconds: number, x: number, { y, height }: Box) =>
  (seconds > 0 ? `<path d="M${Math.round(x) + 0.5} ${y}v${height}" stroke="#2a2e37"/>` : '') +
  text(
    timestamp(seconds).replace(/\.0\b/, ''),
    { x, y: y + height + 21 },
    { size: 13, anchor: seconds > 0 ? 'middle' : 'start' },
  );
