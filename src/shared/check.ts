import { z } from 'zod';
import { CHANGE_KINDS, PLATFORMS, VERDICTS } from './verdicts.ts';

const fraction = z.number().min(0).max(1);

/** A rectangle, as fractions of its frame. */
export const Region = z.object({ x: fraction, y: fraction, w: fraction, h: fraction });
export type Region = z.infer<typeof Region>;

export const Size = z.object({ width: z.int().positive(), height: z.int().positive() });
export type Size = z.infer<typeof Size>;

export const Change = z.object({
  kind: z.enum(CHANGE_KINDS),
  /** In the before frame for `removed`, otherwise in the after frame. */
  region: Region,
  text_before: z.string().optional(),
  text_after: z.string().optional(),
  /** Pixels to the right and down. */
  distance: z.object({ dx: z.number(), dy: z.number() }).optional(),
  colour_before: z.string().optional(),
  colour_after: z.string().optional(),
});
export type Change = z.infer<typeof Change>;

export const TargetInfo = z.object({
  platform: z.enum(PLATFORMS),
  /** A simulator's UDID, an adb serial or a URL. */
  device_id: z.string(),
  name: z.string(),
});
export type TargetInfo = z.infer<typeof TargetInfo>;

/** The compare image's size in pixels, and where in it each frame lies. */
export const Layout = Size.extend({ before: Region.nullable(), after: Region });
export type Layout = z.infer<typeof Layout>;

export const Check = z.object({
  check_id: z.string(),
  verdict: z.enum(VERDICTS),
  reason: z.string(),
  /** Whether this check sends the agent back. An expected NO_CHANGE does not. */
  failing: z.boolean(),
  changed_ratio: fraction,
  regions: z.array(Region).max(8),
  changes: z.array(Change),
  target: TargetInfo.nullable(),
  settled: z.boolean(),
  warnings: z.array(z.string()),
  before_png: z.string().nullable(),
  after_png: z.string().nullable(),
  compare_png: z.string().nullable(),
  layout: Layout.nullable(),
  /** What an error screen says, at more length than the reason quotes. */
  error_text: z.string().optional(),
  /** The agent's reason for expecting no change. */
  expected: z.string().optional(),
});
export type Check = z.infer<typeof Check>;
