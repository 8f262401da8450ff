import { z } from 'zod';
import { Region } from './check.ts';

export const Span = z.object({ start_s: z.number(), end_s: z.number() });
export type Span = z.infer<typeof Span>;

export const MediaWarning = z.object({
  /** A stable name for the kind of fault, such as `almost_black`. */
  code: z.string(),
  text: z.string(),
  /** The likely cause, or how to mend it. Earlier versions kept this in `text`. */
  advice: z.string().optional(),
  span: Span.optional(),
});
export type MediaWarning = z.infer<typeof MediaWarning>;

/** Values over time, as `[seconds, value]`. */
const Series = z.array(z.tuple([z.number(), z.number()]));

export const Measurement = z.object({
  path: z.string(),
  kind: z.enum(['still', 'video', 'sound', 'document']),
  /** Which version of the file this describes. */
  bytes: z.number(),
  modified_at: z.number(),
  /** The `[eyes]` line. */
  note: z.string(),
  /** What that says of the file, without its name, its sheet and its warnings. */
  facts: z.string().optional(),
  warnings: z.array(MediaWarning),
  /** `sampled` covers the whole file in windows; `unfinished` was still being written. */
  coverage: z.enum(['full', 'sampled', 'partial', 'unfinished']),
  duration_s: z.number().optional(),
  /** In pixels, or for a document's first page in points. */
  width: z.int().optional(),
  height: z.int().optional(),
  /** Shares from 0 to 1. */
  filled: z.number().optional(),
  motion: z.number().optional(),
  transparent: z.number().optional(),
  /** Mean grey from 0 to 255. */
  brightness: z.number().optional(),
  lufs: z.number().optional(),
  silences: z.array(Span).optional(),
  frame_rate: z.number().optional(),
  frames: z.int().optional(),
  /** The shape that a video plays at, such as `4:3`, when its pixels are not square. */
  aspect: z.string().optional(),
  /** What holds everything but plain margins. */
  content_box: Region.optional(),
  sample_rate: z.number().optional(),
  channels: z.int().optional(),
  pages: z.int().optional(),
  blank_pages: z.array(z.int()).optional(),
  /** Equal for two versions that look and sound the same, whatever their metadata. */
  digest: z.string().optional(),
  timeline: z.object({ brightness: Series, motion: Series, loudness: Series }).optional(),
  /** A video's contact sheet, a sound's waveform, a document's pages, or a still as it was measured. */
  sheet_png: z.string().nullable(),
  sheet_frames: z.array(z.object({ at_s: z.number(), region: Region })),
});
export type Measurement = z.infer<typeof Measurement>;
