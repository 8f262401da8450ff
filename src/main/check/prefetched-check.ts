import { isFault } from '../../shared/verdicts.ts';
import { ScratchFiles } from '../imaging/scratch-files.ts';
import { appAt } from '../session/queries.ts';
import { OutOfTime } from '../system/wait.ts';
import { isSite, keyOf } from '../views/view.ts';
import type { Pictures } from './pictures.ts';
import type { Summary } from './summarise.ts';
import { matches, takeSnapshot } from './views/camera.ts';
import type { Plan, PlannedView } from './views/choose-views.ts';
import {
  cameraFor,
  type CheckContext,
  type JudgedView,
  judgeView,
  liveLoadOf,
} from './views/judge-view.ts';

/** An answer nobody has asked for by now is unlikely to hold, and its files take room. */
const KEEP_MS = 5 * 60_000;

/**
 * The views of a check, judged while the model is still thinking about its edit. The real check
 * only has to confirm that they still hold.
 */
export class PrefetchedCheck {
  readonly context: CheckContext;
  readonly #stop = new AbortController();
  readonly #expiry = setTimeout(() => this.discard(), KEEP_MS).unref();
  readonly #views = new Map<string, Promise<JudgedView>>();
  /** How to stop each view that is being judged. */
  readonly #underWay = new Map<string, AbortController>();
  readonly #confirmed = new WeakSet<object>();
  #pictures?: { of: string; drawing: Promise<Pictures> };
  #isHandedOver = false;

  constructor(context: Omit<CheckContext, 'scratch' | 'signal'>) {
    const scratch = new ScratchFiles(context.services);
    this.context = { ...context, scratch, signal: this.#stop.signal };
  }

  get isAtWork(): boolean {
    return !this.#isHandedOver && !this.#stop.signal.aborted;
  }

  /** Judges a view ahead of its check, unless that check has begun. */
  judge(planned: PlannedView): Promise<JudgedView> {
    const key = keyOf(planned.view);
    const known = this.#views.get(key);
    if (known) return known;
    if (!this.isAtWork) return Promise.reject(new OutOfTime());
    const stop = new AbortController();
    const signal = AbortSignal.any([this.#stop.signal, stop.signal]);
    const judging = judgeView({ ...this.context, signal }, planned).finally(() => {
      if (!stop.signal.aborted) this.#underWay.delete(key);
    });
    this.#views.set(key, judging);
    this.#underWay.set(key, stop);
    return judging;
  }

  /** The pictures of a summary, drawn once. */
  pictures(summary: Summary, draw: () => Promise<Pictures>): Promise<Pictures> {
    const frames = summary.views.map(({ after, view }) => [keyOf(view), after.began]);
    const of = JSON.stringify([summary.verdict, summary.reason, frames]);
    if (this.#pictures?.of !== of) this.#pictures = { of, drawing: draw() };
    return this.#pictures.drawing.catch(draw);
  }

  /** Whether it was begun for this very check. From now on it works only on what it has begun of `plan`. */
  handOver(context: CheckContext, plan: Plan): boolean {
    this.#isHandedOver = true;
    for (const [key, stop] of this.#underWay) {
      if (plan.some(({ view }) => keyOf(view) === key)) continue;
      stop.abort();
      this.#underWay.delete(key);
      this.#views.delete(key);
    }
    this.#expiry.refresh();
    return !this.#stop.signal.aborted && subjectOf(context) === subjectOf(this.context);
  }

  /** The check is over, so the views that it left due may be judged ahead of the finish. */
  resume(): void {
    this.#isHandedOver = false;
  }

  /** The view as it was judged ahead, if a fresh frame agrees. `first` is the check's first view. */
  async confirm(context: CheckContext, planned: PlannedView, first?: JudgedView) {
    const askedAt = Date.now();
    const early = await this.#views.get(keyOf(planned.view))?.catch(() => undefined);
    if (!early) return undefined;
    // The first view shows that the new code was being served by the time the others were taken.
    const isCovered = first?.judgement.verdict === 'PASS' && this.#confirmed.has(first.after);
    const isRecent = early.after.began >= askedAt;
    const holds = isRecent || (isCovered && !isFault(early.judgement.verdict));
    if (!holds && !(await stillShows(context, early))) return undefined;
    this.#confirmed.add(early.after);
    return { ...early, isPrecaution: planned.isPrecaution };
  }

  discard(): void {
    clearTimeout(this.#expiry);
    this.#stop.abort();
    this.context.scratch.discard();
  }
}

async function stillShows(
  context: CheckContext,
  { view, before, after, settled, judgement }: JudgedView,
) {
  if (!settled || judgement.loading) return false;
  const { editedAt, services, signal } = context;
  const camera = await cameraFor(
    context,
    view,
    before,
    isSite(view.target) ? liveLoadOf(context, view) : undefined,
  );
  await camera.target.refresh({ editedAt, waitMs: services.waits.reload }, signal);
  return matches(camera, after, await takeSnapshot(camera));
}

/** All that a view's verdict depends on, but for the screen itself. */
function subjectOf({
  services: { store },
  place,
  app,
  state,
  clock,
  askedAt,
}: CheckContext): string {
  const { root, config } = place.project;
  const settings = [config, store.ignores.list(root), store.settings.get()];
  const { baseline } = appAt(state, app) ?? {};
  return JSON.stringify([
    app,
    settings,
    state.edit_count,
    state.dismissed_at,
    baseline?.at,
    clock,
    askedAt,
  ]);
}
