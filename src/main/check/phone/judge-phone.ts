// The verdict on one view of a phone.
import type { Region } from '../../../shared/check.ts';
import { GlanceError } from '../../../shared/errors.ts';
import type { Before, FoundBefore } from '../../before/source.ts';
import type { TimedSnapshot } from '../../imaging/scratch-files.ts';
import { overlaps } from '../../judge/boxes.ts';
import type { SizedJudgement } from '../../judge/types.ts';
import { changedAt } from '../../system/files.ts';
import { endsWithin } from '../../system/wait.ts';
import type { View } from '../../views/view.ts';
import { type Camera, matches, withDevice } from '../camera.ts';
import { cameraFor, conclude, judgeOf } from '../judge-view.ts';
import { withBlamed } from '../new-views.ts';
import { type Observation, observe } from '../observe.ts';
import type { PlannedView } from '../plan.ts';
import type { Subject } from '../subject.ts';
import { watchMotion } from './motion.ts';
import { filesBehind, writesAnyOf } from './own-words.ts';
import { inScheme } from './show-view.ts';
import { isDisplaced, travel } from './travel.ts';
import { withTree } from './trees.ts';
import { explainUnchanged } from './why-unchanged.ts';

const LINK_WAIT_MS = 3000;

const LEFT_ELSEWHERE =
  'A link or steps have left the phone on a screen of which there is no earlier shot.';
const NOT_AT_DEFECT =
  'A link or steps have left the screen that had the defect. Go back to it, and check again.';
const NO_TREE =
  'The phone gave no tree, without which its defect cannot be seen mended. "glance doctor" tells why.';
const ONLY_MOTION =
  'All that differs is in a part of the screen that keeps moving, so that may not be the edit.';
const MENDED = 'The fault that this view had is gone.';

export async function judgePhone(subject: Subject, planned: PlannedView, signal: AbortSignal) {
  const { view } = planned;
  let found = await subject.before.get(view, signal);
  const camera = await cameraFor(subject, view, signal, found.before);
  // Whichever view it is, the usual one says which apps to watch.
  camera.device ??= (await subject.before.get({ target: view.target }, signal)).before?.signals
    .device;
  // No hook tells when a person edited, and a crash counts only if it came later.
  camera.editedAt ??=
    Math.max(0, ...subject.files.map((file) => changedAt(file) ?? 0)) || undefined;
  const phone = camera.target.phone!;

  let seen = await phone.inTurn(async () => {
    await awaitEdit(camera, subject);
    const look = () => lookAt(subject, camera, view, found.before);
    // An app that cannot be built has that fault wherever it is.
    if (camera.linking?.link?.report().build) return look();
    return inScheme(camera, view, () => travel(camera, subject.place.project.root, view, look));
  });

  const { arrival } = phone;
  const isUsual = !view.route && !view.steps;
  if (isUsual && arrival && found.before && isDisplaced(seen, found.before, arrival)) {
    const isBlamed = subject.historyOf?.(view).blamed?.length && phone.brokenAfter !== arrival.at;
    if (isBlamed && seen.judgement.isElsewhere) throw new GlanceError(NOT_AT_DEFECT);
    const { route, steps } = arrival;
    const there =
      (route ?? steps) ? await subject.before.get({ ...view, route, steps }, signal) : undefined;
    found = there?.before ? there : { kind: 'unknown', why: LEFT_ELSEWHERE };
    seen = { ...seen, judgement: await judgeOf(subject, view)(found.before, seen.after) };
  }
  const judgement = await interpret(subject, camera, view, seen, found);
  if (isUsual && judgement.verdict === 'BROKEN') phone.brokenAfter = arrival?.at;
  return conclude(subject, { ...planned, ...seen, judgement, found }, signal);
}

async function awaitEdit({ linking, target, signal }: Camera, subject: Subject): Promise<void> {
  const { files, editedAt, askedAt, services } = subject;
  const edit = { files, editedAt, waitMs: services.waits.reload, isByHand: askedAt !== undefined };
  if (linking) await endsWithin(linking.ready, LINK_WAIT_MS);
  await (linking?.link?.isOpen ? linking.link.deliver(edit, signal) : target.refresh(edit, signal));
}

async function lookAt(subject: Subject, camera: Camera, view: View, before?: Before) {
  const judge = judgeOf(subject, view, before?.flicker);
  const looked = new AbortController();
  const watch = (after: TimedSnapshot) =>
    watchMotion({ ...camera, signal: AbortSignal.any([camera.signal, looked.signal]) }, after);
  // The watching begins early, so that it passes while the tree is read and the frame is judged.
  let early: { frame: string; motion: Promise<Region[]> } | undefined;
  const complete = async (after: TimedSnapshot): Promise<TimedSnapshot> => {
    // A screen that has not changed has the tree that it had.
    if (before && (await matches(camera, withDevice(before, after.signals.device), after)))
      return { ...after, tree: before.tree };
    if (before && !early) {
      early = { frame: after.frame.id, motion: watch(after) };
      // Most checks end without asking for it.
      early.motion.catch(() => {});
    }
    return withTree(camera, after);
  };
  try {
    const seen = await observe(camera, subject, (after) => judge(before, after), complete);
    const { after, judgement } = seen;
    if (judgement.verdict !== 'PASS' || (await showsEditedWords(judgement, subject))) return seen;

    // A video or a spinner differs from any before, whether or not the edit has arrived.
    const motion = await (early?.frame === after.frame.id ? early.motion : watch(after));
    if (motion.length === 0 || (await judge(before, after, motion)).verdict !== 'NO_CHANGE')
      return seen;
    const unsure = { ...judgement, verdict: 'NO_BASELINE' as const, reason: ONLY_MOTION };
    return { ...seen, judgement: unsure, isOnlyMotion: true };
  } finally {
    looked.abort();
  }
}

async function showsEditedWords({ changes }: SizedJudgement, { editedLines }: Subject) {
  const words = changes.map(({ kind, text, text_after }) => (kind === 'added' ? text : text_after));
  return [...(await editedLines).values()].some(({ added }) =>
    writesAnyOf(words.join('\n'), added),
  );
}

/** Adds what the judge cannot know: the build, the edited files, and the view's earlier checks. */
async function interpret(
  subject: Subject,
  camera: Camera,
  view: View,
  { judgement, after }: Observation,
  { before }: FoundBefore,
): Promise<SizedJudgement> {
  const { verdict, defects, regions } = judgement;
  if (verdict === 'NO_CHANGE') return explainUnchanged(judgement, camera, subject);
  if (verdict !== 'PASS' && verdict !== 'NO_BASELINE') return judgement;
  const { isFailing, blamed = [] } = subject.historyOf?.(view) ?? {};
  const mayFail = subject.defects === 'fail';
  if (mayFail && !after.tree && blamed.some(({ kind }) => kind !== 'invisible'))
    throw new GlanceError(NO_TREE);
  if (before?.tree) return judgement;

  // With no earlier tree, junk is the edit's if it is where the pixels changed, or else if an
  // edited file has this screen's words.
  const isOwn = ({ region }: (typeof defects)[number]) =>
    before
      ? regions.some((each) => region && overlaps(each, region))
      : filesBehind(judgement.screen_text, subject.files).length > 0;
  const junk = mayFail ? defects.filter((each) => each.kind === 'junk_text' && isOwn(each)) : [];
  if (junk.length > 0) return withBlamed(judgement, junk);
  // The usual view may be failing for NO_CHANGE, of which a screen with no before says nothing.
  const hadFault = blamed.length > 0 || (isFailing && (view.route ?? view.steps ?? view.scheme));
  return !before && hadFault ? { ...judgement, verdict: 'PASS', reason: MENDED } : judgement;
}
