import { z } from 'zod';
import { CONTROL_OUTCOMES, Effect } from './controls.ts';
import { CHANGE_KINDS, DEFECT_KINDS, PLATFORMS, VERDICTS } from './verdicts.ts';

const fraction = z.number().min(0).max(1);

/** A rectangle, as fractions of its frame. */
export const Region = z.object({ x: fraction, y: fraction, w: fraction, h: fraction });
export type Region = z.infer<typeof Region>;

export const Size = z.object({ width: z.int().positive(), height: z.int().positive() });
export type Size = z.infer<typeof Size>;

/** A page's size unless another is asked for. */
export const DESKTOP: Size = { width: 1280, height: 800 };
export const PHONE: Size = { width: 390, height: 844 };

const side = z.int().min(100).max(4096);

/** A browser window's size, as `"390x844"` or as a `Size`. */
export const Viewport = z.preprocess(
  (value: string | Size) => {
    const match = typeof value === 'string' && /^\s*(\d+)\s*[x×]\s*(\d+)\s*$/i.exec(value);
    return match ? { width: Number(match[1]), height: Number(match[2]) } : value;
  },
  z.object({ width: side, height: side }, 'expected a size such as "390x844"'),
);

/** Where the code is that drew or styled something. `file` is relative to the project. */
export const Source = z.object({ file: z.string(), line: z.int().optional() });
export type Source = z.infer<typeof Source>;

/** An edited `file` that no view showed, or a `route` that the edit reaches and that was not judged. */
export const Unseen = z.object({
  file: z.string().optional(),
  route: z.string().optional(),
  why: z.string(),
  /** Where the agent may find it. */
  advice: z.string().optional(),
});
export type Unseen = z.infer<typeof Unseen>;

export const Change = z.object({
  kind: z.enum(CHANGE_KINDS),
  /** In the before frame for `removed`, otherwise in the after frame. */
  region: Region,
  /** Where it was in the before frame, if it is on both sides and that is known. */
  region_before: Region.optional(),
  /** How many elements changed in this way, if more than one did. */
  count: z.int().optional(),
  /** The first few of those, each in its own place. `region` spans them all. */
  parts: z.array(z.object({ region: Region, region_before: Region.optional() })).optional(),
  /** The change as a sentence. */
  text: z.string().optional(),
  text_before: z.string().optional(),
  text_after: z.string().optional(),
  /** Pixels to the right and down. */
  distance: z.object({ dx: z.number(), dy: z.number() }).optional(),
  colour_before: z.string().optional(),
  colour_after: z.string().optional(),
  source: Source.optional(),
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

/** Something that Glance found. Code goes by `code`, and never reads the sentences. */
export const Finding = z.object({
  code: z.string(),
  /** For both the user and the agent. */
  text: z.string(),
  /** What the agent can do about it, which the user is spared. */
  advice: z.string().optional(),
});
export type Finding = z.infer<typeof Finding>;

/** Something on a screen that any person would call broken. */
export const Defect = z.object({
  kind: z.enum(DEFECT_KINDS),
  /** What is wrong and where, as a sentence. */
  text: z.string(),
  /** The same for a person, without its selector and its cause in the code. */
  gist: z.string().optional(),
  /** In the after frame. A failed request has none. */
  region: Region.nullable(),
  selector: z.string().nullable(),
  source: Source.optional(),
  /** The `key` of the view that has it. */
  view: z.string(),
  /** The before lacked it. False with no before. */
  new: z.boolean(),
  /** The check's reason has its sentence. */
  quoted: z.literal(true).optional(),
});
export type Defect = z.infer<typeof Defect>;

export const Scheme = z.enum(['light', 'dark']);
export type Scheme = z.infer<typeof Scheme>;

/** One view that a check looked at. The first five fields after `key` are null or empty on a phone. */
export const CheckedView = z.object({
  /** The same for the same view in every check. */
  key: z.string(),
  route: z.string().nullable(),
  viewport: Size.nullable(),
  scheme: Scheme.nullable(),
  steps: z.array(z.string()),
  /** Present if it was asked for signed out. */
  login: z.literal(false).optional(),
  /** Present if Glance took the steps by itself, in a sealed page. */
  tried: z.literal(true).optional(),
  /** Where the page ended up. */
  url: z.string().nullable(),
  verdict: z.enum(VERDICTS),
  reason: z.string(),
  /** The reason in its parts, if it has advice. */
  finding: Finding.optional(),
  changes: z.array(Change),
  before_png: z.string().nullable(),
  after_png: z.string(),
  /** The file of the page's elements, by which a box drawn on it finds its element. */
  after_tree: z.string().optional(),
  before_size: Size.nullable(),
  after_size: Size,
});
export type CheckedView = z.infer<typeof CheckedView>;

/** A control that Glance clicked by itself, in a sealed page. */
export const TriedControl = z.object({
  /** Such as `button "Menu"`. */
  name: z.string(),
  /** The steps with which an agent can do the same. */
  steps: z.array(z.string()),
  /** The `key` of the view that has the control, and its place in that view's after frame. */
  view: z.string(),
  region: Region.nullable(),
  outcome: z.enum(CONTROL_OUTCOMES),
  /** Empty if it did nothing, and null if it was not there or could not be tried. */
  before: z.array(Effect).nullable(),
  after: z.array(Effect),
  /** The `key` of the view that shows the page after the click, if the check kept one. */
  shown_in: z.string().optional(),
});
export type TriedControl = z.infer<typeof TriedControl>;

export const Check = z.object({
  check_id: z.string(),
  verdict: z.enum(VERDICTS),
  reason: z.string(),
  /** The reason in its parts, if it has advice. */
  finding: Finding.optional(),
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
  /** The reason has all of `error_text`. */
  error_quoted: z.literal(true).optional(),
  /** The agent's reason for expecting no change, for keeping the defects, or for what is unseen. */
  expected: z.string().optional(),
  /** The view that decided comes first, and the fields above describe it. Old checks have none. */
  views: z.array(CheckedView).optional(),
  defects: z.array(Defect).optional(),
  /** Absent if there is nothing. */
  unseen: z.array(Unseen).optional(),
  /** Absent if none was tried. */
  controls: z.array(TriedControl).optional(),
});
export type Check = z.infer<typeof Check>;
