// What main and the worker exchange to measure media.
import type { Size } from '../../shared/check.ts';
import type { Span } from '../../shared/measurement.ts';

/** Every figure is taken from a frame squeezed to this many pixels each way. */
export const GRID = 96;
/** A moving picture is sampled once a slot. */
export const SLOT_S = 0.5;
export const MAX_PIXELS = 100_000_000;

export interface Bitmap extends Size {
  rgba: Uint8Array;
}

/** One frame, twice: on the grid, and large enough to show text and thin lines. */
export interface RawFrame {
  grid: Uint8Array;
  detail: Bitmap;
}

export type ImageReading =
  | { outcome: 'too_large'; size: Size }
  | { outcome: 'undecodable' }
  | {
      outcome: 'read';
      size: Size;
      /** A still's one frame, or an animation's frame for each slot. */
      frames: RawFrame[];
      duration_s?: number;
    };

/** What every drawing is told. */
export interface Drawing {
  title: string;
  facts: string;
  warnings: string[];
  to: { png: string; thumbnail: string };
}

export interface SheetFrame {
  label: string;
  bitmap: Bitmap;
  flagged: boolean;
}

/** One column of a waveform, as amplitudes from 0 to 1. */
export interface WaveColumn {
  peak: number;
  rms: number;
  clipped: boolean;
}

export interface Wave {
  duration_s: number;
  lanes: { name: string; columns: WaveColumn[] }[];
  silences: Span[];
}

/** `size` shrunk, if need be, to fit a square. */
export function fitInside({ width, height }: Size, side: number): Size {
  const scale = Math.min(1, side / Math.max(width, height));
  const scaled = (length: number) => Math.max(1, Math.round(length * scale));
  return { width: scaled(width), height: scaled(height) };
}

/** A moment as `2.5 s`, `1:02.5` or `1:00:02.5`. */
export function timestamp(seconds: number): string {
  const tenths = Math.round(seconds * 10);
  const rest = ((tenths % 600) / 10).toFixed(1);
  const minutes = Math.floor(tenths / 600);
  if (minutes === 0) return `${rest} s`;
  const lead =
    minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, '0')}`;
  return `${lead}:${rest.padStart(4, '0')}`;
}
