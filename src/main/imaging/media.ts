// What main and the worker exchange to measure media.
import type { Size } from '../../shared/check.ts';
import type { MediaWarning, Span } from '../../shared/measurement.ts';

/** Every figure is taken from a frame squeezed to this many pixels each way. */
export const GRID = 96;
/** A moving picture is sampled once a slot. */
export const SLOT_S = 0.5;
/** The largest picture that is decoded. As RGBA it takes 400 MB. */
export const MAX_PIXELS = 100_000_000;
/** More frames or pages than this on one sheet are too small to judge. */
export const SHEET_TILES = 12;

/** A still is looked at no larger than this. */
export const STILL_SIDE = 1024;
/** A smaller SVG is also drawn at this size, since an icon of 24 pixels shows nothing to a model. */
const SMALLEST_RENDERING = 768;

export interface Bitmap extends Size {
  rgba: Uint8Array;
}

/** One frame, twice: on the grid, and large enough to show text and thin lines. */
export interface RawFrame {
  grid: Uint8Array;
  detail: Bitmap;
}

export interface TimedPicture {
  at_s: number;
  bitmap: Bitmap;
}

export type ImageReading =
  | { outcome: 'too_large'; size: Size }
  | { outcome: 'undecodable' }
  | { outcome: 'bad_xml'; line: number; why: string }
  | {
      outcome: 'read';
      size: Size;
      /** A still's one frame, or an animation's frame for each slot. */
      frames: RawFrame[];
      duration_s?: number;
      /** An animation's first and last frame. */
      ends?: TimedPicture[];
      /** A small SVG, drawn large enough to look at. */
      enlarged?: Bitmap;
      faults?: MediaWarning[];
    };

export interface Pages {
  count: number;
  /** How many of them were drawn, from the first on. */
  drawn: number;
  /** The first page's, in points. */
  size?: Size;
  /** Page numbers, from 1. */
  blank: number[];
  /** The pages for a sheet. */
  pictures: { number: number; bitmap: Bitmap; isFaulty: boolean }[];
  faults: MediaWarning[];
  digest: string;
}

export type PdfReading = { outcome: 'locked' | 'undecodable' } | ({ outcome: 'read' } & Pages);

/** The part of a request that all drawings share. */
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

/** One file on an overview. */
export interface Tile {
  label: string;
  png: string | null;
  flagged: boolean;
}

/** One column of a waveform, as amplitudes from 0 to 1. */
export interface WaveColumn {
  peak: number;
  rms: number;
  clipped: boolean;
}

export interface Wave {
  /** Where the track lies in the file, and the length of the file. */
  heard: Span;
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

/** The size at which an SVG is drawn to be looked at. */
export function renderingSizeOf({ width, height }: Size): Size {
  const zoom = Math.max(1, SMALLEST_RENDERING / Math.max(width, height));
  return fitInside({ width: width * zoom, height: height * zoom }, STILL_SIDE);
}

/** A moment as `2.5 s`, `1:02.5` or `1:00:02.5`. */
export function timestamp(seconds: number, decimals = 1): string {
  const perSecond = 10 ** decimals;
  const steps = Math.round(seconds * perSecond);
  const rest = ((steps % (60 * perSecond)) / perSecond).toFixed(decimals);
  const minutes = Math.floor(steps / (60 * perSecond));
  if (minutes === 0) return `${rest} s`;
  const lead =
    minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, '0')}`;
  return `${lead}:${rest.padStart(3 + decimals, '0')}`;
}
