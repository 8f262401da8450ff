// Pure: how a file differs from the version of it that was measured before.
import type { MediaWarning } from '../../../shared/measurement.ts';
import type { Figures } from '../figures.ts';
import { listed, percent } from '../words.ts';

const WARNINGS_LISTED = 3;

/** Each as the note words it, so that a difference too small to print is none. */
const FIGURES: Record<string, (it: Figures) => string | number | undefined> = {
  length: (it) => worded(it.duration_s, (seconds) => `${seconds.toFixed(1)} s`),
  size: (it) => worded(it.width, (width) => `${width}x${it.height}`),
  pages: (it) => it.pages,
  'frame rate': (it) => worded(it.frame_rate, (rate) => `${Math.round(rate)}`),
  filled: (it) => worded(it.filled, percent),
  moving: (it) => worded(it.motion, percent),
  brightness: (it) => worded(it.brightness, (grey) => `${Math.round(grey)}`),
  sound: (it) => worded(it.lufs, (lufs) => `${lufs.toFixed(1)} LUFS`),
  'sample rate': (it) => it.sample_rate,
  channels: (it) => it.channels,
};

export function againstPrevious(now: Figures, before: Figures): string {
  const figures = Object.entries(FIGURES).flatMap(([name, read]) => {
    const [was, is] = [read(before), read(now)];
    if (name === 'sound' && was !== is) return `${name} ${was ?? 'none'} → ${is ?? 'none'}`;
    return was === undefined || is === undefined || was === is ? [] : `${name} ${was} → ${is}`;
  });
  const warnings = [
    only('warnings gone', before.warnings, now.warnings),
    only('new warnings', now.warnings, before.warnings),
  ];
  const differences = [figures.join(', '), ...warnings].filter(Boolean).join('; ');
  return `Against the previous version: ${differences || withSameFigures(now, before)}`;
}

function withSameFigures(now: Figures, before: Figures): string {
  if (!now.digest || !before.digest) return 'the same figures';
  const same = now.digest === before.digest && now.aspect === before.aspect;
  return same ? 'unchanged' : 'changed, with the same figures';
}

/** The warnings of a kind that `others` has none of. */
function only(title: string, warnings: MediaWarning[], others: MediaWarning[]): string {
  const own = warnings.filter(({ code }) => !others.some((other) => other.code === code));
  const texts = own.map(({ text }) => text);
  return own.length > 0 ? `${title}: ${listed(texts, WARNINGS_LISTED)}` : '';
}

const worded = (value: number | undefined, word: (value: number) => string) =>
  value === undefined ? undefined : word(value);
