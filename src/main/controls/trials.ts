// Tries some controls of one view, on a sealed page for each side.
import { didNothing, isControlFault } from '../../shared/controls.ts';
import type { Served } from '../before/source.ts';
import { type JudgedView, judgeOf } from '../check/judge-view.ts';
import { isAmong } from '../check/new-views.ts';
import type { Subject } from '../check/subject.ts';
import type { Snapshot } from '../imaging/snapshot.ts';
import { addressOf } from '../views/view.ts';
import type { Choice } from './choose.ts';
import { CurrentSource, Held } from './held.ts';
import { judgeTrial, type Trial } from './judge-trial.ts';
import type { Control } from './page-controls.ts';
import { TrialLoad, type TrialSite } from './trial-load.ts';
import { TrialPage } from './trial-page.ts';

export class Trials {
  readonly #subject: Subject;
  readonly #home: JudgedView;
  readonly #pages: { before?: TrialPage; after: TrialPage };
  /** What the open pages have shown since their load. */
  #shown: Trial[] = [];

  constructor(subject: Subject, home: JudgedView, files: TrialSite['files']) {
    const { view, sight } = home;
    const siteAt = (url: URL): TrialSite => {
      const { username, password } = subject.services.targets.web.credentialsOf(url) ?? {};
      const basic = username && Buffer.from(`${username}:${password}`).toString('base64');
      const headers: TrialSite['headers'] = basic ? { authorization: `Basic ${basic}` } : {};
      return { url, root: subject.place.project.root, headers, files };
    };
    const fromServer = (url: URL, load: Served['load'], rename?: Served['rename']) => {
      const held = new Held(load);
      const newLoad = () =>
        Object.assign(new TrialLoad(new CurrentSource(held, url), siteAt(url), held), {
          beforePicture: load.beforePicture?.bind(load),
        });
      return new TrialPage(
        subject,
        view,
        newLoad,
        rename ? { url, rename } : { coverage: subject.coverage },
      );
    };
    const url = new URL(addressOf(view));
    const held = new Held(sight!.load!);
    // A control that has been failing is compared with the last time that it worked.
    const source = [subject.historyOf?.(view).earlier, subject.before].find(
      (each) => home.before && each?.sealedLoad?.(view, held),
    );
    const old = () => new TrialLoad(source!.sealedLoad!(view, held)!, siteAt(url), held);
    const served = home.before && subject.before.served?.(view);
    this.#subject = subject;
    this.#home = home;
    this.#pages = {
      before: served
        ? fromServer(served.url, served.load, served.rename)
        : source && new TrialPage(subject, view, old),
      after: fromServer(url, sight!.load!),
    };
  }

  /** Nothing if the control could not be tried. No fault is told but from a fresh load. */
  async try(choice: Choice, signal: AbortSignal): Promise<Trial | undefined> {
    const isLopsided = this.#shown.some(
      ({ choice: { steps, failure } }) => !steps.before || !!failure,
    );
    // A filter has nothing to act on in a list that another has emptied.
    const isNarrowed =
      isInput(choice.control) &&
      this.#shown.some(
        (each) => hasNarrowed(each) && each.choice.control.node !== choice.control.node,
      );
    // The steps of the view itself start from a fresh page.
    if (isNarrowed || (isLopsided && choice.steps.before) || this.#home.view.steps) this.close();
    const isFresh = this.#shown.length === 0;
    const trial = await this.#take(choice, signal);
    // An earlier search may have left a new button nothing to sort, to remove or to show.
    const findsNothing =
      didNothing(trial?.now) ||
      trial?.view.judgement.defects.some(({ kind }) => kind === 'emptied');
    const isInDoubt = !choice.steps.before && findsNothing && this.#shown.some(hasNarrowed);
    if (trial && !isInDoubt && !isControlFault(trial.tried.outcome)) {
      this.#shown.push(trial);
      return trial;
    }
    this.close();
    return isFresh ? trial : this.try(choice, signal);
  }

  /**
   * Of the same page's other widths and themes, those at which what the last trial opened seems to
   * have a new defect, or does not stay open. Only those are worth a load of their own.
   */
  async brokenAmong(others: JudgedView[], signal: AbortSignal): Promise<JudgedView[]> {
    const last = this.#shown.at(-1);
    if (!last || others.length === 0) return [];
    const moveTo = ({ view }: JudgedView) =>
      Promise.all([
        last.choice.steps.before && this.#pages.before?.move(view, signal),
        this.#pages.after.move(view, signal),
      ]);
    const broken = [];
    for (const other of others) {
      const [before = other.before, after] = await moveTo(other);
      if (!after || !showsSameNews(last.view.after, after, other.after)) {
        broken.push(other);
        continue;
      }
      const { defects } = await judgeOf(this.#subject, other.view)(before, after);
      const known = [other, last.view].flatMap(({ judgement }) => judgement.defects);
      if (defects.some((each) => each.new && !isAmong(known, each))) broken.push(other);
    }
    await moveTo(this.#home);
    return broken;
  }

  /** The page as it was, after a step on a control that is gone now. */
  async clickBefore(step: string, signal: AbortSignal): Promise<Snapshot | undefined> {
    const known = this.#home.before?.signals.page?.exceptions ?? [];
    try {
      return (await this.#pages.before?.click([step], known, signal))?.snapshot;
    } finally {
      this.close();
    }
  }

  close(): void {
    this.#pages.before?.close();
    this.#pages.after.close();
    this.#shown = [];
  }

  async #take(choice: Choice, signal: AbortSignal): Promise<Trial | undefined> {
    const { steps, on } = choice;
    const known = [on, this.#home]
      .flatMap(({ before, after }) => [before, after])
      .flatMap((each) => each?.signals.page?.exceptions ?? []);
    const [before, after] = await Promise.all([
      steps.before && this.#pages.before?.click(steps.before, known, signal),
      this.#pages.after.click(steps.after, known, signal),
    ]);
    if (!after || (steps.before && !before && !choice.failure)) return undefined;
    const seen = [this.#home, on, ...this.#shown.map(({ view }) => view)];
    return judgeTrial(this.#subject, choice, { before, after }, seen);
  }
}

const hasNarrowed = ({ choice, tried }: Trial): boolean =>
  isInput(choice.control) && tried.after.some(({ kind }) => kind === 'hides' || kind === 'shows');

const isInput = ({ element: { tag, checked } }: Control): boolean =>
  /^(?:input|select|label)$/.test(tag) || checked !== undefined;

/** Whether a page that was moved still has some words that its click brought. */
function showsSameNews(clicked: Snapshot, moved: Snapshot, unclicked: Snapshot): boolean {
  const wordsOf = ({ signals }: Snapshot) => new Set(signals.page?.text.map(({ text }) => text));
  const [old, now] = [wordsOf(unclicked), wordsOf(moved)];
  return [...wordsOf(clicked)].some((words) => !old.has(words) && now.has(words));
}
