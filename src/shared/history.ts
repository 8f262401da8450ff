import { z } from 'zod';
import { Check, Defect, Finding, Region, Size, Source } from './check.ts';
import { MAX_COMMENT_LENGTH, MAX_MARKS } from './comments.ts';
import { Measurement } from './measurement.ts';
import { VERDICTS } from './verdicts.ts';

const EntryBase = z.object({
  id: z.string(),
  /** Milliseconds since the epoch, like every time in the contract. */
  created_at: z.number(),
  session: z.string(),
  turn: z.string().nullable(),
  /** Such as `hermes` or `claude`. Absent for a person's entry, and in old ones. */
  agent: z.string().optional(),
  /** The project's root folder. */
  project: z.string().nullable(),
  /** The files that were edited, or the one that was measured. */
  files: z.array(z.string()),
  thumbnail: z.string().nullable(),
  pinned: z.boolean(),
  reviewed: z.boolean(),
  /** It waits in the inbox. A failure does so until it is mended or approved. */
  unread: z.literal(true).optional(),
  /** What failed here was later seen mended, in the entry `by` if there is one. */
  mended: z.object({ by: z.string().nullable() }).optional(),
});

export const CheckEntry = EntryBase.extend({
  kind: z.literal('check'),
  /** Who asked: the agent, Glance itself at the agent's finish, a person, or a comparison. */
  source: z.enum(['agent', 'finish', 'manual', 'compare']),
  check: Check,
  before_size: Size.nullable(),
  after_size: Size.nullable(),
  /** Text read off the screen, for search. */
  screen_text: z.string(),
});
export type CheckEntry = z.infer<typeof CheckEntry>;

export const MediaEntry = EntryBase.extend({
  kind: z.literal('media'),
  measurement: Measurement,
  /** The stored copy of a PDF, whose pages can be shown after the file has been overwritten. */
  document: z.string().optional(),
});
export type MediaEntry = z.infer<typeof MediaEntry>;

/** The agent finished its turn unchecked or failing. */
export const NoticeEntry = EntryBase.extend({
  kind: z.literal('notice'),
  text: z.string(),
  /** As the window words it. Its code is `unchecked`, `failing`, `partial` or `looked`. */
  finding: Finding.optional(),
});
export type NoticeEntry = z.infer<typeof NoticeEntry>;

export const Entry = z.discriminatedUnion('kind', [CheckEntry, MediaEntry, NoticeEntry]);
export type Entry = z.infer<typeof Entry>;

const ENTRY_KINDS = ['check', 'media', 'notice'] as const;

export const HistoryQuery = z.object({
  /** The `next` of the page before. */
  cursor: z.string().optional(),
  limit: z.int().min(1).max(500).default(50),
  verdicts: z.array(z.enum(VERDICTS)).optional(),
  kinds: z.array(z.enum(ENTRY_KINDS)).optional(),
  project: z.string().optional(),
  session: z.string().optional(),
  /** Checks of one `device_id` or of one view's `key`, or measurements of one path. */
  subject: z.string().optional(),
  /** Looked for in file names, reasons, notes, comments and screen text. */
  search: z.string().max(200).optional(),
});
export type HistoryQuery = z.input<typeof HistoryQuery>;

/** One step in the story of a turn. */
export const StoryEvent = z.object({
  at: z.number(),
  kind: z.enum(['baseline', 'edit', 'check', 'sent_back', 'approved', 'feedback', 'finished']),
  text: z.string(),
  /** As the window words it, if that differs. A check's code is its verdict. */
  finding: Finding.optional(),
  entry_id: z.string().nullable(),
});
export type StoryEvent = z.infer<typeof StoryEvent>;

/** What a comment points at: a box, a moment of a video or sound, or a box at a moment. */
export const Mark = z.object({
  region: Region.optional(),
  at_s: z.number().min(0).optional(),
  /** The `key` of the view that the box is on. */
  view: z.string().optional(),
  /** The page of a document that the box is on, from 1. */
  page: z.int().positive().optional(),
  /** The check or the measurement that it is on, if the comment is on a whole turn. */
  entry_id: z.string().optional(),
  /** The element in the box, in words for the agent. */
  element: z.string().optional(),
  /** The code that drew it. */
  source: Source.optional(),
});
export type Mark = z.infer<typeof Mark>;

/** A comment that has not been sent. */
export const Draft = z.object({
  comment: z.string().max(MAX_COMMENT_LENGTH),
  marks: z.array(Mark.omit({ element: true, source: true })).max(MAX_MARKS),
});
export type Draft = z.infer<typeof Draft>;

/** A person's comment to the agent. */
export const Feedback = z.object({
  id: z.string(),
  /** Null for a comment on a whole turn. */
  entry_id: z.string().nullable(),
  created_at: z.number(),
  comment: z.string(),
  /** The first box of `marks`. */
  region: Region.nullable(),
  marks: z.array(Mark),
  delivered: z
    .object({
      at: z.number(),
      by: z.enum(['tool', 'gate', 'turn']),
      /** The later session that got it, if its own had finished. */
      to: z.string().optional(),
    })
    .nullable(),
});
export type Feedback = z.infer<typeof Feedback>;

/** How feedback reached the agent. */
export type Channel = NonNullable<Feedback['delivered']>['by'];

/** The element that a region was drawn on, as much as it takes to find it in a later frame. */
export const Anchor = z.object({
  selector: z.string(),
  /** Its own step of a selector, and those of its nearest ancestors. */
  path: z.array(z.string()),
  /** How many elements had that path, and which of them it was. */
  peers: z.int(),
  place: z.int(),
  /** Its first words, with every number as 0. */
  words: z.string(),
  /** The region in CSS pixels, from the element's corner. */
  offset: z.object({ x: z.number(), y: z.number(), w: z.number(), h: z.number() }),
  /** The region held all of the element, and so grows with it. */
  covers: z.boolean(),
});
export type Anchor = z.infer<typeof Anchor>;

export const IgnoredRegion = z.object({
  id: z.string(),
  project: z.string(),
  region: Region,
  /** The `key` of the view that it belongs to. With none it belongs to all. */
  view: z.string().optional(),
  anchor: Anchor.optional(),
  /** What it was drawn round and where, for the list of all that is ignored. */
  label: z.string().optional(),
});
export type IgnoredRegion = z.infer<typeof IgnoredRegion>;

/** What the user has said is no defect, anywhere in a project. */
export const IgnoredDefect = z.object({
  id: z.string(),
  project: z.string(),
  /** The check that reported it. */
  entry_id: z.string(),
  defect: Defect.pick({ kind: true, text: true, gist: true, selector: true }),
});
export type IgnoredDefect = z.infer<typeof IgnoredDefect>;

/** One side of a recorded check. */
export const ShotRef = z.object({
  entry_id: z.string(),
  side: z.enum(['before', 'after']),
  /** The `key` of one of its views. By default, the view that decided. */
  view: z.string().optional(),
});
export type ShotRef = z.infer<typeof ShotRef>;
