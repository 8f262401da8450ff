import { z } from 'zod';
import { Check, Region, TargetInfo } from '../check.ts';
import { Finding } from '../doctor.ts';
import { Entry, Feedback, HistoryQuery, IgnoredRegion, ShotRef, StoryEvent } from '../history.ts';
import { Measurement } from '../measurement.ts';
import { Settings } from '../settings.ts';
import { PLATFORMS } from '../verdicts.ts';
import { BaselineResult, CheckOptions } from './agent.ts';
import { AgentHomes, connectMethods } from './hooked.ts';
import { Id, method, Nothing, Path } from './method.ts';

const ByHand = z.object({ session: Id.default('manual'), cwd: Path.optional() });
const OneEntry = z.object({ id: Id });
const HermesHome = z.object({ hermes_home: Path.optional() });
const Steps = z.object({ steps: z.array(z.string()) });

/** What the command and the window call. */
export const userMethods = {
  baseline: method(ByHand.extend({ target: Path.optional() }), BaselineResult),
  check: method(ByHand.extend(CheckOptions.shape), Check),
  look: method(ByHand.extend(CheckOptions.omit({ expect: true, reason: true }).shape), Check),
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
  'history.get': method(
    OneEntry,
    z.object({
      entry: Entry,
      story: z.array(StoryEvent),
      feedback: z.array(Feedback),
      /** For media: whether the measured file is still there, and still that version. */
      source: z.enum(['present', 'changed', 'gone']).optional(),
    }),
  ),
  'history.projects': method(Nothing, z.object({ projects: z.array(z.string()) })),
  'history.pin': method(OneEntry.extend({ pinned: z.boolean() }), Nothing),
  'history.delete': method(OneEntry, Nothing),
  /** With neither an entry nor a session, the latest session. */
  'history.report': method(
    z.object({ id: Id.optional(), session: Id.optional(), out: Path }),
    z.object({ path: z.string(), entries: z.int() }),
  ),

  'review.approve': method(OneEntry, Nothing),
  'review.send_back': method(
    OneEntry.extend({ comment: z.string().trim().min(1).max(4000), region: Region.optional() }),
    Feedback,
  ),
  'ignore.add': method(z.object({ project: Path, region: Region }), IgnoredRegion),
  'ignore.list': method(
    z.object({ project: Path.optional() }),
    z.object({ regions: z.array(IgnoredRegion) }),
  ),
  'ignore.remove': method(OneEntry, Nothing),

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
