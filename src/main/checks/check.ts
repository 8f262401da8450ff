// One check from start to finish: choose the target, look, decide, record.
import type { Check } from '../../shared/check.ts';
import { GlanceError } from '../../shared/errors.ts';
import type { CheckEntry } from '../../shared/history.ts';
import { noTargetReason } from './advice.ts';
import { namedView, type OpenView } from './choose-target.ts';
import { deadline, within } from './deadline.ts';
import { decide } from './decide.ts';
import { owesChange } from './gate/state.ts';
import { answer } from './looking/head-start.ts';
import { drawPictures } from './looking/pictures.ts';
import { type ScratchFiles, withScratchFiles } from '../check/scratch-files.ts';
import { baselineFor, cameraOf, type CheckRequest, questionOf, targetOf } from './plan.ts';
import { MAX_ROUTES } from '../project/config.ts';
import { entryOf, noTargetEntry, type Origin } from './record.ts';
import type { Rivals } from './rivals.ts';
import type { Services } from '../check/services.ts';
import type { Baseline } from './session-state.ts';

/** Left at the end of a check for one more capture, the verdict and the pictures. */
const WRAP_UP_MS = 6000;

/** Looks at the screen and records the check. A look at the finish that finds nothing gives none. */
export async function runCheck(
  services: Services,
  rivals: Rivals,
  request: CheckRequest,
): Promise<Check | undefined> {
  const { session, place, source, expect, reason } = request;
  if (expect === 'no_change' && !reason?.trim()) {
    throw new GlanceError('Expecting no change needs a reason, which the user will see.');
  }
  if (place.project.problem) throw new GlanceError(place.project.problem);
  const signal = deadline(request.dueAt);
  await session.storing;

  const open = await within(signal, targetOf(services, request, signal));
  if (!open) {
    const tried = request.target ?? session.state.primary;
    return noTarget(services, request, tried ?? namedView(services, place, session.state)?.id);
  }
  const activity = { kind: 'check', subject: open.target.info.name, session: session.id } as const;
  const look = (scratch: ScratchFiles) =>
    lookAndRecord({ services, rivals, request, open, scratch, signal });
  const work = () => withScratchFiles(services, look);
  return within(signal, source === 'finish' ? work() : services.events.during(activity, work));
}

interface Job {
  services: Services;
  rivals: Rivals;
  request: CheckRequest;
  open: OpenView;
  scratch: ScratchFiles;
  signal: AbortSignal;
}

async function lookAndRecord(job: Job): Promise<Check | undefined> {
  const { services, request, open, scratch, signal } = job;
  const { session, place, source } = request;
  const { gate, headStart } = session;
  session.headStart = undefined;
  try {
    const baseline = await usable(services, baselineFor(session, open));
    const camera = { ...cameraOf(services, open, place, baseline), scratch, signal };
    const dueAt = request.dueAt - WRAP_UP_MS;
    const question = { ...questionOf(session, baseline, dueAt), byHand: source === 'manual' };
    const early = await headStart?.confirm(camera, question);
    if (!early) headStart?.discard();
    const { seen, settled, judged: plain, pictures } = early ?? (await answer(camera, question));

    // A server that never answered has not died.
    if (!baseline && seen.signals.page?.unreachable) {
      return noTarget(services, request, open.view.id);
    }
    const rival = baseline && job.rivals.checked(session.id, baseline);
    const circumstances = { ...request, owed: owesChange(gate), baseline, settled, rival };
    const decision = await decide(services, plain, circumstances);
    if (!decision) {
      const stillBroken = plain.verdict === 'ERROR_SCREEN' || plain.verdict === 'BLANK';
      if (!stillBroken) session.apply({ type: 'mend', screen: open.view.id });
      return undefined;
    }

    const subject = { before: question.before, after: seen, judgement: decision.judged };
    const sameCaption = decision.judged.reason === plain.reason;
    const entry = await entryOf(services, originOf(request), {
      ...decision,
      settled,
      target: open.target.info,
      pictures: sameCaption ? pictures : await drawPictures(services, scratch, subject),
    });
    const look = {
      frame: { id: seen.frame.id, path: entry.check.after_png! },
      signals: seen.signals,
    };
    const asBaseline = {
      view: open.view,
      target: open.target.info,
      look,
      flicker: [],
      at: seen.ended,
    };
    return await commit(job, entry, { covers: gate.edit_count, asBaseline });
  } finally {
    headStart?.discard();
  }
}

/** Adds the entry and moves the gate, both or neither. */
async function commit(
  { services: { store }, request, open, signal }: Job,
  entry: CheckEntry,
  { covers, asBaseline }: { covers: number; asBaseline: Baseline },
): Promise<Check> {
  const { session, place, hermesHome, target, route } = request;
  const { check } = entry;
  const folder = hermesHome && `${hermesHome}/cache/images/glance`;
  const image = folder && (await store.files.copyTo(check.compare_png!, folder));
  // Nobody is waiting any more, so this is no check that the agent has seen.
  signal.throwIfAborted();

  const { baselines, routes, primary } = session.state;
  const others = baselines.filter((baseline) => baseline.view.id !== open.view.id);
  const becomesBaseline = check.verdict === 'NO_BASELINE';
  const known = becomesBaseline || session.baseline(open.view.id);
  store.transaction(() => {
    store.entries.add(entry);
    session.tell('check', `${check.verdict}: ${check.reason}`, entry.id);
    session.apply(
      { type: 'check', check, covers, image },
      {
        on_request: false,
        baselines: becomesBaseline ? [...others.slice(-MAX_ROUTES), asBaseline] : baselines,
        primary: known && !route && (target || !primary) ? open.view.id : primary,
        routes: route ? [...new Set([route, ...routes])].slice(0, MAX_ROUTES) : routes,
        ...(target && !route && { named: { view: open.view, root: place.project.root } }),
      },
    );
  });
  return { ...check, compare_png: image || check.compare_png };
}

function noTarget({ store }: Services, request: CheckRequest, id?: string): Check | undefined {
  const { session, source, place } = request;
  if (source === 'finish') return undefined;
  const entry = noTargetEntry(originOf(request), noTargetReason(place, id));
  store.entries.add(entry);
  session.tell('check', `NO_TARGET: ${entry.check.reason}`, entry.id);
  return entry.check;
}

/** A baseline whose file is lost or damaged must not fail every check from then on. */
async function usable(services: Services, baseline?: Baseline): Promise<Baseline | undefined> {
  if (!baseline) return undefined;
  const open = () => services.imaging.call('openFrame', { frame: baseline.look.frame });
  try {
    // The first failure may be the worker's own.
    await open().catch(open);
    return baseline;
  } catch (error) {
    services.log('The baseline cannot be read', error);
    return undefined;
  }
}

const originOf = ({ session, place, source }: CheckRequest): Origin => ({
  session: session.id,
  turn: session.gate.turn,
  project: place.project.root || null,
  files: session.gate.edits.map((edit) => edit.path),
  source,
});
