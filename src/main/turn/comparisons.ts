// The comparison of the code as it is now, remembered by the count of edits.
import { isFault } from '../../shared/verdicts.ts';
import { type Exchange, responseOf } from '../capture/web/traffic/exchanges.ts';
import { isQuery, isRead } from '../capture/web/traffic/request.ts';
import { Comparison } from '../check/compare-views.ts';
import type { JudgedView } from '../check/judge-view.ts';
import type { OpenApp } from '../check/subject.ts';
import { Controls } from '../controls/index.ts';
import type { Place } from '../project/place.ts';
import { appAt, baselinesOf, editsOf } from '../session/queries.ts';
import { appKeyOf, keyOf } from '../views/view.ts';
import { recordingsOf } from './baselines/recordings.ts';
import type { Services } from './services.ts';
import type { Session } from './session.ts';
import { subjectOf } from './subject.ts';
import type { WatchedFiles } from './watched-files.ts';

/** A result that nobody has asked for by now is unlikely to hold, and its files take room. */
const KEEP_MS = 5 * 60_000;

interface Current {
  /** All that its verdicts depend on, but for the screen itself. */
  key: string;
  comparison: Comparison;
  expiry: NodeJS.Timeout;
  /** A command has run since its results were last known to hold. */
  isDoubted?: boolean;
  /** A check has relied on it. */
  wasUsed?: boolean;
}

/** A look ahead, the check and the finish all use one comparison for as long as it holds. */
export class Comparisons {
  readonly #services: Services;
  readonly #session: Session;
  readonly #files: WatchedFiles;
  /** By app. */
  readonly #current = new Map<string, Current>();
  /** Those that a check is waiting for, which an edit must not take from under it. */
  readonly #inUse = new Map<Comparison, number>();
  /** The writes that pages have made as they loaded since the last check. */
  #writes: Exchange[] = [];
  /** The version of the login that made them. */
  #login?: string;

  constructor(services: Services, session: Session, files: WatchedFiles) {
    this.#files = files;
    this.#services = services;
    this.#session = session;
  }

  get isAtWork(): boolean {
    return this.#current.size > 0;
  }

  /** The comparison for an app, as it stands. `byHand` are files that a person may have saved. */
  of(place: Place, app: OpenApp, byHand?: string[]): Comparison {
    const key = this.#keyOf(place, app);
    const known = this.#current.get(appKeyOf(app.target));
    if (known?.key === key && !byHand) return known.comparison;
    this.#drop(appKeyOf(app.target));
    const subject = subjectOf(this.#services, this.#session, {
      place,
      app,
      byHand,
      watched: this.#files,
    });
    const recordings = recordingsOf(this.#services, baselinesOf(this.#session.state));
    if (subject.login.version !== this.#login) this.#writes = [];
    this.#login = subject.login.version;
    // A write need not be sent again if it went well, and no edit can have changed its response.
    subject.exchanges = this.#writes.filter((exchange) => {
      const response = responseOf(exchange);
      if (!response) return exchange.settled !== 'failed';
      return (
        response.status < 400 && !recordings.some(({ cache }) => cache.mayHaveChanged(response))
      );
    });
    const comparison = new Comparison(subject, Controls);
    const expiry = setTimeout(() => this.#drop(appKeyOf(app.target)), KEEP_MS).unref();
    this.#current.set(appKeyOf(app.target), { key, comparison, expiry });
    return comparison;
  }

  /** Does a check's work with the comparison, or with a new one if its results no longer hold. */
  async use<T>(
    {
      place,
      app,
      byHand,
      isFinish,
    }: { place: Place; app: OpenApp; byHand?: string[]; isFinish?: boolean },
    work: (comparison: Comparison) => Promise<T>,
  ): Promise<T> {
    const appKey = appKeyOf(app.target);
    const known = this.#current.get(appKey);
    const mayHold = known?.key === this.#keyOf(place, app) && !byHand;
    if (
      mayHold &&
      !(await this.#holds(known, isFinish).catch(() => false)) &&
      this.#current.get(appKey) === known
    )
      this.#drop(appKey);
    const comparison = this.of(place, app, byHand);
    const current = this.#current.get(appKey)!;
    current.expiry.refresh();
    Object.assign(current, { isDoubted: false, wasUsed: true });
    this.#inUse.set(comparison, (this.#inUse.get(comparison) ?? 0) + 1);
    try {
      return await work(comparison);
    } finally {
      const left = this.#inUse.get(comparison)! - 1;
      if (left > 0) this.#inUse.set(comparison, left);
      else this.#inUse.delete(comparison);
      if (left === 0 && this.#current.get(appKey) !== current) comparison.discard();
    }
  }

  /** Some views have been reported, so whoever asks for them again gets a new look. */
  reported(comparison: Comparison, views: JudgedView[], isComplete: boolean): void {
    const keys = views.map(({ view }) => keyOf(view));
    comparison.forget((judged) => !judged || keys.includes(keyOf(judged.view)));
    if (isComplete) this.#writes = comparison.subject.exchanges = [];
  }

  /** The code has changed, so no more is judged of what it was. */
  edited(): void {
    for (const appKey of this.#current.keys()) this.#drop(appKey);
  }

  /** The server may give something else by now, so a result is looked at again before it is used. */
  mayBeOutdated(): void {
    for (const current of this.#current.values()) current.isDoubted = true;
  }

  discard(): void {
    this.edited();
    this.#writes = [];
  }

  /** Looks at one of the finished views again, unless something vouches for them all. */
  async #holds({ comparison, isDoubted, wasUsed }: Current, isFinish?: boolean): Promise<boolean> {
    const { judged, subject } = comparison;
    if (!isDoubted && (judged.length === 0 || (isFinish && wasUsed))) return true;
    const first = judged.find(({ sight }) => (sight?.way.length ?? 1) === 1);
    if (!first) return false;
    const hasFault = (each?: JudgedView) => !each || isFault(each.judgement.verdict);
    comparison.forget((each) => each !== first && hasFault(each));
    // The dev server has served the edit, which showed, and has built nothing since.
    const { began: loadedAt, ended: takenAt } = first.after;
    const isVouched =
      !isDoubted &&
      first.sight &&
      judged.some(({ judgement }) => judgement.verdict === 'PASS') &&
      !hasFault(first) &&
      editsOf(this.#session.state, subject.app).every(({ isUiFile }) => isUiFile) &&
      this.#services.lastAfters.mayKeep(first.view.target, { loadedAt, takenAt });
    return !!isVouched || comparison.stillShows(first);
  }

  #drop(appKey: string): void {
    const { comparison, expiry } = this.#current.get(appKey) ?? {};
    if (!comparison) return;
    clearTimeout(expiry);
    this.#current.delete(appKey);
    this.#writes = comparison.subject.exchanges.filter(
      ({ request }) => !isRead(request) && !isQuery(request),
    );
    if (!this.#inUse.has(comparison)) comparison.discard();
  }

  #keyOf({ project }: Place, app: OpenApp): string {
    const { root, config } = project;
    const { store, logins } = this.#services;
    const { state } = this.#session;
    const settings = [config, store.ignores.all(root), store.settings.get()];
    return JSON.stringify([
      app,
      settings,
      logins.of(project, this.#session.id).version,
      state.edit_count,
      state.external_change_at,
      appAt(state, app)?.baseline?.at,
    ]);
  }
}
