import { z } from 'zod';
import { BY_HAND } from '../by-hand.ts';
import { Check, Region, TargetInfo } from '../check.ts';
import { Finding } from '../doctor.ts';
import {
  Draft,
  Entry,
  Feedback,
  HistoryQuery,
  IgnoredDefect,
  IgnoredRegion,
  ShotRef,
  StoryEvent,
} from '../history.ts';
import { MAX_COMMENT_LENGTH } from '../comments.ts';
import { Measurement } from '../measurement.ts';
import { Settings } from '../settings.ts';
import { FileDiff, Turn, TurnSummary } from '../turn.ts';
import { PLATFORMS } from '../verdicts.ts';
import { BaselineResult, CheckOptions } from './agent.ts';
import { AgentHomes, connectMethods } from './hooked.ts';
import { Id, method, Nothing, Path } from './method.ts';

const ByHand = z.object({ session: Id.default(BY_HAND), cwd: Path.optional() });
const OneEntry = z.object({ id: Id });
const Ids = z.object({ ids: z.array(Id) });
const Comment = z.string().trim().min(1).max(MAX_COMMENT_LENGTH);
/** Entries with their turns. `waiting` has the ids of those with a comment that no agent has had. */
const Listing = z.object({
  entries: z.array(Entry),
  turns: z.array(TurnSummary),
  waiting: z.array(z.string()),
});
const HermesHome = z.object({ hermes_home: Path.optional() });
const Steps = z.object({ steps: z.array(z.string()) });
const InProject = z.object({ cwd: Path });

/** The variables by which a program finds the user's screen on Linux. */
export const DISPLAY_VARIABLES = [
  'DISPLAY',
  'WAYLAND_DISPLAY',
  'XAUTHORITY',
  'XDG_SESSION_TYPE',
  'XDG_RUNTIME_DIR',
] as const;

/** What the command and the window call. */
export const userMethods = {
  baseline: method(ByHand.extend({ target: Path.optional() }), BaselineResult),
  check: method(ByHand.extend(CheckOptions.shape), Check),
  /** With no `diff` every known page is judged. With no `servers` the diff can show on none. */
  'check.base': method(
    ByHand.extend({
      ...CheckOptions.omit({ target: true }).shape,
      cwd: Path,
      diff: z
        .object({ top: Path, commit: z.string().regex(/^[\da-f]+$/), files: z.array(Path) })
        .optional(),
      /** `folder` is the copy of the work tree that `target` serves, if it serves one. */
      servers: z
        .object({
          target: Path,
          base_url: Path,
          folder: Path.optional(),
          base_folder: Path.optional(),
        })
        .optional(),
    }),
    z.object({ check: Check, trouble: z.string().optional() }),
  ),
  look: method(ByHand.extend(CheckOptions.omit({ expect: true, reason: true }).shape), Check),
  /** Answers when the user has closed the browser. */
  login: method(
    InProject.extend({
      target: Path.optional(),
      display: z.partialRecord(z.enum(DISPLAY_VARIABLES), Path).default({}),
    }),
    z.object({ saved: z.boolean(), reason: z.string() }),
  ),
  logout: method(InProject, z.object({ forgotten: z.boolean(), reason: z.string() })),
  'login.status': method(InProject, z.object({ saved_at: z.number().nullable() })),
  compare: method(
    z.object({ before: Path, after: Path, platform: z.enum(PLATFORMS).optional() }),
    Check,
  ),
  'compare.shots': method(z.object({ before: ShotRef, after: ShotRef }), Check),
  measure: method(
    z.object({ path: Path }),
    z.object({ entry_id: z.string(), measurement: Measurement }),
  ),
  demo: method(Nothing, z.object({ steps: z.array(z.object({ edit: z.string(), check: Check })) })),

  'history.list': method(
    HistoryQuery,
    z.object({ entries: z.array(Entry), next: z.string().nullable() }),
  ),
  'history.page': method(HistoryQuery, Listing.extend({ next: z.string().nullable() })),
  'history.turn': method(
    OneEntry,
    z.object({
      turn: Turn,
      summary: TurnSummary,
      /** Oldest first. */
      entries: z.array(Entry),
      files: z.array(FileDiff),
      story: z.array(StoryEvent),
      feedback: z.array(Feedback),
    }),
  ),
  'history.get': method(
    OneEntry,
    z.object({
      entry: Entry,
      story: z.array(StoryEvent),
      feedback: z.array(Feedback),
      turn: Turn.pick({ id: true, prompt: true }).optional(),
      /** For media: whether the measured file is still there, and still that version. */
      source: z.enum(['present', 'changed', 'gone']).optional(),
    }),
  ),
  /** One page of a measured PDF, drawn from its copy, or from the file if that is as it was. */
  'history.pdf_page': method(
    OneEntry.extend({ page: z.int().positive() }),
    z.object({ data_url: z.string() }),
  ),
  'history.projects': method(Nothing, z.object({ projects: z.array(z.string()) })),
  'history.pin': method(OneEntry.extend({ pinned: z.boolean() }), Nothing),
  /** What is `undoable` can be restored until the app quits, and only then do its pictures go. */
  'history.delete': method(OneEntry.extend({ undoable: z.boolean().optional() }), Nothing),
  'history.restore': method(OneEntry, Nothing),
  /** With neither an id nor a session, the latest session. `turn` widens an entry to its turn. */
  'history.report': method(
    z.object({
      id: Id.optional(),
      session: Id.optional(),
      turn: z.boolean().optional(),
      out: Path,
      /** `out` is a folder, for Markdown and its pictures as well as the HTML. */
      folder: z.boolean().optional(),
    }),
    z.object({ path: z.string(), entries: z.int() }),
  ),

  /** What fails, is at work or is unread, and the entries and turns in `keep`. */
  'inbox.list': method(z.object({ keep: z.array(Id).default([]) }), Listing),
  'inbox.count': method(Nothing, z.object({ count: z.int(), at_work: z.literal(true).optional() })),
  'inbox.mark': method(OneEntry.extend({ unread: z.boolean() }), Nothing),
  /** Gives all that it marked as read, which is what `inbox.restore` takes. */
  'inbox.clear': method(Nothing, Ids),
  'inbox.restore': method(Ids, Nothing),

  /** Gives all that it approved, which is what `review.undo` takes. */
  'review.approve': method(OneEntry, Ids),
  'review.undo': method(Ids, Nothing),
  'review.send_back': method(
    OneEntry.extend({
      comment: Comment,
      region: Region.optional(),
      marks: Draft.shape.marks.optional(),
    }),
    Feedback,
  ),
  /** These take the id of a comment that is still waiting. */
  'review.edit': method(OneEntry.extend({ comment: Comment }), Nothing),
  'review.withdraw': method(OneEntry, Nothing),
  /** A comment and what it points at, to paste into any agent. */
  'review.prompt': method(OneEntry, z.object({ text: z.string() })),
  'draft.list': method(Nothing, z.object({ drafts: z.record(z.string(), Draft) })),
  'draft.set': method(OneEntry.extend({ draft: Draft }), Nothing),
  /** With the check that the region was drawn on, it is anchored to its element. */
  'ignore.add': method(
    z.object({
      project: Path,
      region: Region,
      view: z.string().optional(),
      entry_id: Id.optional(),
    }),
    IgnoredRegion,
  ),
  /** `index` counts through the check's `defects`. A check that is left with no fault is approved. */
  'ignore.defect': method(z.object({ entry_id: Id, index: z.int().min(0) }), IgnoredDefect),
  'ignore.list': method(
    z.object({ project: Path.optional() }),
    z.object({ regions: z.array(IgnoredRegion), defects: z.array(IgnoredDefect) }),
  ),
  'ignore.remove': method(OneEntry, Nothing),
  /** Puts back what `ignore.list` gave. */
  'ignore.restore': method(z.object({ ignored: z.union([IgnoredRegion, IgnoredDefect]) }), Nothing),

  'settings.get': method(Nothing, Settings),
  'settings.set': method(Settings.partial(), Settings),
  'storage.usage': method(Nothing, z.object({ entries: z.int(), bytes: z.number() })),
  'storage.prune': method(
    z.object({ dry_run: z.boolean().default(false) }),
    z.object({ entries: z.int(), files: z.int(), bytes: z.number(), dry_run: z.boolean() }),
  ),

  doctor: method(
    HermesHome.extend({
      cwd: Path.optional(),
      device: Path.nullish(),
      remote: z.boolean().default(false),
      agent_homes: AgentHomes.optional(),
    }),
    z.object({ findings: z.array(Finding), log: z.string() }),
  ),
  targets: method(Nothing, z.object({ targets: z.array(TargetInfo) })),
  'hermes.install': method(HermesHome, Steps),
  'hermes.uninstall': method(HermesHome, Steps),
  ...connectMethods,
};
