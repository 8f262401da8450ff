// From a check's summary to its entry in the history.
import { randomUUID } from 'node:crypto';
import type { Check, CheckedView, TargetInfo, Unseen } from '../../shared/check.ts';
import type { CheckEntry } from '../../shared/history.ts';
import { forAgent } from '../../shared/user-wording.ts';
import { nameOf } from '../capture/web/address.ts';
import type { JudgedView } from '../check/judge-view.ts';
import type { Pictures } from '../check/pictures.ts';
import type { Summary } from '../check/summarise.ts';
import type { ScratchFiles } from '../imaging/scratch-files.ts';
import type { Snapshot } from '../imaging/snapshot.ts';
import { addressOf, isSite, keyOf, routeOf, type View } from '../views/view.ts';
import type { Services } from './services.ts';

/** Whose check it is. */
export type Origin = Pick<
  CheckEntry,
  'session' | 'turn' | 'project' | 'files' | 'source' | 'agent'
>;

/** Stores a check's pictures, and gives the entry that names them, not yet added. */
export async function entryOf(
  services: Services,
  scratch: ScratchFiles,
  origin: Origin,
  {
    summary,
    pictures,
    target,
    unseen = [],
  }: { summary: Summary; pictures: Pictures; target: TargetInfo | null; unseen?: Unseen[] },
): Promise<CheckEntry> {
  const { files } = services.store;
  const [compare_png, thumbnail, ...views] = await Promise.all([
    files.keep(pictures.compare),
    files.keep(pictures.thumbnail),
    ...summary.views.map((view) => keepView(services, scratch, view)),
  ]);
  const { verdict, reason, finding, failing, expected, warnings } = summary;
  const [{ judgement, settled }] = summary.views;
  const { changed_ratio, regions, changes, error_text, error_quoted, screen_text } = judgement;
  const { before_png, after_png, before_size, after_size } = views[0]!;
  // The same defect at another width has the same sentence.
  const quoted = new Set(judgement.defects.flatMap((defect) => (defect.quoted ? defect.text : [])));
  const defects = summary.views.flatMap(({ view, judgement }) =>
    judgement.defects.map((defect) => ({
      ...defect,
      view: keyOf(view),
      quoted: quoted.has(defect.text) || undefined,
    })),
  );
  const check = {
    verdict,
    reason,
    finding,
    failing,
    changed_ratio,
    regions,
    changes,
    target,
    settled,
    warnings,
    before_png,
    after_png,
    compare_png,
    layout: pictures.layout,
    error_text,
    error_quoted,
    expected,
    views,
    defects,
    ...(unseen.length > 0 && { unseen }),
    ...(!!summary.controls?.length && { controls: summary.controls }),
  };
  return { ...bareEntry(origin, check), thumbnail, before_size, after_size, screen_text };
}

export const noTargetEntry = (origin: Origin, reason: string): CheckEntry =>
  bareEntry(origin, {
    verdict: 'NO_TARGET',
    reason,
    failing: false,
    target: null,
    settled: true,
    changed_ratio: 0,
    regions: [],
    changes: [],
    warnings: [],
    views: [],
    defects: [],
    before_png: null,
    after_png: null,
    compare_png: null,
    layout: null,
  });

/** A check's `target` is the page that decided it. */
export function pageOf(app: TargetInfo, view: View): TargetInfo {
  if (!isSite(view.target)) return app;
  const url = new URL(addressOf(view));
  return { ...app, device_id: url.href, name: nameOf(url) };
}

export const newEntry = (id: string = randomUUID()) => ({
  id,
  created_at: Date.now(),
  thumbnail: null,
  pinned: false,
  reviewed: false,
});

async function keepView(
  { store }: Services,
  scratch: ScratchFiles,
  { view, before, after, judgement, triedOn }: JudgedView,
): Promise<CheckedView> {
  const keep = async (snapshot: Snapshot) =>
    store.files.keep(await scratch.png((await scratch.covered(snapshot)).frame));
  const [before_png, after_png, after_tree] = await Promise.all([
    before ? keep(before) : null,
    keep(after),
    after.tree && store.files.keep(after.tree),
  ]);
  const isWeb = isSite(view.target);
  const { verdict, reason: text, advice, changes, before_size, after_size } = judgement;
  return {
    key: keyOf(view),
    route: routeOf(view) || null,
    viewport: view.viewport ?? null,
    scheme: view.scheme ?? (isWeb ? 'light' : null),
    steps: view.steps ?? [],
    ...(view.login === false && { login: false }),
    ...(triedOn && { tried: true }),
    url: after.signals.page?.url ?? null,
    verdict,
    reason: forAgent({ text, advice }),
    ...(advice && { finding: { code: verdict, text, advice } }),
    changes,
    before_png,
    after_png,
    after_tree,
    before_size,
    after_size,
  };
}

function bareEntry(origin: Origin, check: Omit<Check, 'check_id'>): CheckEntry {
  const entry = { ...newEntry(), ...origin, before_size: null, after_size: null, screen_text: '' };
  return { ...entry, kind: 'check', check: { check_id: entry.id, ...check } };
}
