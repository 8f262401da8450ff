import type { Recording } from '../../before/recording/recording.ts';
import type { Place } from '../../project/place.ts';
import { findProject } from '../../project/project.ts';
import { compilesOnRequest } from '../../project/routes/find-pages.ts';
import { dropSpent } from '../../session/baselines.ts';
import type { EventOf } from '../../session/events.ts';
import { baselinesOf, wantsBaseline } from '../../session/queries.ts';
import { deadline, endsWithin } from '../../system/wait.ts';
import { isSameApp, isSite } from '../../views/view.ts';
import { adoptApp, hasSignOfApp, needsOtherApp } from '../choose-app.ts';
import { isInert, pagesFor, siteOf } from '../pages.ts';
import type { Services } from '../services.ts';
import type { Session } from '../session.ts';
import { PendingBaseline } from './pending-baseline.ts';
import { recordFiles, recordingsOf, recordSite } from './recordings.ts';

/** An edit that was blocked never reports back, so the wait for it has to end. */
const EDIT_IN_FLIGHT_MS = 30_000;
/** A turn that only reads has the server build no more pages than this. */
const MAX_READ_PAGES = 4;

interface ComingEdit {
  dueAt: number;
  files: string[];
  /** It is likely enough to show that it waits for a fresh before. */
  mayShow: boolean;
  /** The baseline that is held is to be replaced. */
  renew: boolean;
}

/** Has an app's before in hand when an edit comes, and makes it the baseline once that has landed. */
export class Baselines {
  readonly #services: Services;
  readonly #session: Session;
  /** By the root of the project that each is for. */
  readonly #pending = new Map<string, PendingBaseline>();
  /** The edits that were let through and have not reported back, and when the first was. */
  #inFlight?: { count: number; at: number; ready: Promise<unknown> };
  #storing: Promise<void> = Promise.resolve();
  #isUnhooked = false;
  /** The routes that were recorded in this turn because the agent read a file of theirs. */
  readonly #readPages = new Set<string>();

  constructor(services: Services, session: Session) {
    this.#services = services;
    this.#session = session;
  }

  get isAtWork(): boolean {
    return this.#pending.size > 0;
  }

  /** Settles when the baselines of the edits so far are stored. */
  get stored(): Promise<void> {
    return this.#storing;
  }

  get isEditInFlight(): boolean {
    const { count = 0, at = 0 } = this.#inFlight ?? {};
    return count > 0 && Date.now() - at < EDIT_IN_FLIGHT_MS;
  }

  /** Those that are in hand, with where each is for and why it holds nothing, if so. */
  get pending(): Array<Pick<PendingBaseline, 'place' | 'foundNothing' | 'obstacle'>> {
    return [...this.#pending.values()];
  }

  begin(place: Place, isUnhooked: boolean): void {
    this.#isUnhooked = isUnhooked;
    this.#readPages.clear();
    this.discard();
    this.prepare(place);
  }

  /** Starts on a before in the background, in place of any that is in hand. */
  prepare(place: Place): void {
    const { state } = this.#session;
    if (this.isEditInFlight) return;
    this.#drop(place.project.root);
    if (wantsBaseline(state, place.project.root) && hasSignOfApp(this.#services, place, state))
      this.#start(place);
  }

  /** Makes sure of a before for an edit that is about to land. Returns by `dueAt` whatever happens. */
  async beforeEdit(place: Place, coming: ComingEdit): Promise<void> {
    const { dueAt, files } = coming;
    this.#followLogins();
    // While an edit of the same batch may be landing, no later frame is a before.
    const isFirst = !this.isEditInFlight;
    if (isFirst) {
      const ready = this.#take(place, coming).finally(() => (inFlight.at = Date.now()));
      const inFlight = (this.#inFlight = { count: 0, at: Infinity, ready });
    }
    this.#inFlight!.count++;
    await this.#inFlight!.ready;
    const [held, pending] = [this.#held(), this.#pendingRecordings()];
    await this.#recordFiles(isFirst ? held : [...held, ...pending], place, coming);
    if (Date.now() < dueAt + 100)
      for (const { cache } of [...held, ...pending]) cache.letThrough(files);
  }

  /** An edit that was let through has landed, or has failed. With `all`, none is still to come. */
  editEnded({ all = false } = {}): void {
    if (all) this.#inFlight = undefined;
    else if (this.#inFlight?.count) this.#inFlight.count--;
  }

  /** Makes sure of a before for whatever a command writes. It names `files`. Returns by `dueAt`. */
  async beforeCommand(place: Place, coming: Pick<ComingEdit, 'dueAt' | 'files'>): Promise<void> {
    this.#followLogins();
    const held = this.#held();
    const taking = [
      ...[...this.#pending.values()].map((each) => each.beforeCommand()),
      ...held
        .filter(({ isAskedWhole }) => !isAskedWhole)
        .map((each) => recordSite(each, this.#siteOf(each, place))),
    ];
    await endsWithin(Promise.all(taking), coming.dueAt - Date.now());
    if (coming.files.length === 0 || !compilesOnRequest(place.project)) return;
    await this.#recordFiles([...held, ...this.#pendingRecordings()], place, coming);
  }

  /** Records the page that shows a file, if building it would outlast the wait before an edit. */
  async beforeRead(place: Place, file: string): Promise<void> {
    if (!compilesOnRequest(place.project)) return;
    await this.#pending.get(place.project.root)?.opened;
    for (const recording of [...this.#held(), ...this.#pendingRecordings()]) {
      if (recording.cache.parts.site.root !== place.project.root) continue;
      const [page] = (await pagesFor(this.#siteOf(recording, place), [file])).pages;
      if (!page || page.reach === 'unknown' || this.#readPages.size >= MAX_READ_PAGES) continue;
      this.#readPages.add(page.route);
      await recording.recordMore([page.route]);
    }
  }

  /** Whether another command would have nothing to wait for. */
  isReadyForCommands({ project }: Place): boolean {
    const hasWaited = [...this.#pending.values()].every(
      (each) => each.hasWaited && !this.#hasOldLogin(each),
    );
    return (
      hasWaited &&
      this.#held().every(({ isAskedWhole }) => isAskedWhole) &&
      !compilesOnRequest(project)
    );
  }

  /** Counts an edit, and stores the befores in hand that were complete by `startedAt`. */
  hold(edit: EventOf<'edit'>, startedAt: number): Promise<void> {
    const session = this.#session;
    const editedAt = this.isEditInFlight ? Math.min(this.#inFlight!.at, Date.now()) : startedAt;
    const files = edit.files.map(({ path }) => path);
    // A note or a test leaves a site as it is, so its recording goes on waiting for an edit.
    const all = [...this.#pending.values()].filter(
      (each) => !each.recording || !files.every(isInert),
    );
    const wanted = all.filter(
      ({ place, replaces }) => replaces || wantsBaseline(session.state, place.project.root),
    );
    for (const { place } of all) this.#pending.delete(place.project.root);
    session.apply(edit);
    for (const pending of wanted) pending.stop(files, edit.at);
    const hold = async () => {
      for (const pending of wanted)
        await this.#holdOne(pending, { editedAt, requested: pending.replaces });
      // Only now, since an earlier edit of the same batch may still have been storing its baseline.
      for (const recording of recordingsOf(this.#services, baselinesOf(session.state)))
        recording.edited(files, edit.at);
    };
    return (this.#storing = this.#storing
      .then(hold)
      .catch((error) => this.#services.log('A baseline could not be stored', error))
      .finally(() => all.forEach((pending) => pending.discard())));
  }

  /** Makes a before that was taken on request the baseline. `named` says that an argument told its app. */
  async replaceWith(pending: PendingBaseline, named: boolean): Promise<void> {
    this.discard();
    await this.#holdOne(pending, { editedAt: Infinity, requested: true, named });
  }

  discard(): void {
    this.#inFlight = undefined;
    for (const root of this.#pending.keys()) this.#drop(root);
  }

  #start(place: Place): PendingBaseline {
    const options = { isEager: this.#isUnhooked, login: this.#loginAt(place) };
    const pending = new PendingBaseline(this.#services, place, this.#session.state, options);
    this.#pending.set(place.project.root, pending);
    return pending;
  }

  #loginAt({ project }: Pick<Place, 'project'>) {
    return this.#services.logins.of(project, this.#session.id);
  }

  #hasOldLogin({ place, login }: PendingBaseline): boolean {
    return login.version !== this.#loginAt(place).version;
  }

  /** Starts again on the befores that were begun with another login than there is now. */
  #followLogins(): void {
    for (const each of [...this.#pending.values()])
      if (this.#hasOldLogin(each)) this.prepare(each.place);
  }

  #drop(root: string): void {
    this.#pending.get(root)?.discard();
    this.#pending.delete(root);
  }

  async #take(place: Place, { dueAt, mayShow, renew, files }: ComingEdit): Promise<void> {
    const { state } = this.#session;
    const { root } = place.project;
    if (!renew && !wantsBaseline(state, root)) return;
    if (!mayShow && !hasSignOfApp(this.#services, place, state)) return;
    // A server or a simulator may have started since.
    const held = this.#pending.get(root);
    const isOthers =
      held && (await needsOtherApp(this.#services, place, state, held.app, deadline(dueAt)));
    if (held?.foundNothing || held?.obstacle || isOthers) this.#drop(root);
    const pending = this.#pending.get(root) ?? this.#start(place);
    pending.replaces = renew;
    await pending.beforeEdit(files, dueAt, mayShow);
    // The working folder's may be of the same app, and has not recorded these files.
    for (const [otherRoot, { app }] of this.#pending)
      if (otherRoot !== root && app && pending.app && isSameApp(app, pending.app))
        this.#drop(otherRoot);
  }

  async #holdOne(
    pending: PendingBaseline,
    { editedAt, requested, named }: { editedAt: number; requested?: boolean; named?: boolean },
  ): Promise<void> {
    const { app, place } = pending;
    const baseline = await pending.store(editedAt);
    if (!app || !baseline) return;
    await adoptApp(this.#session, place, app, named);
    this.#session.apply({
      type: 'baseline',
      target: app.target,
      name: app.info.name,
      baseline,
      requested,
    });
    if (!isSite(app.target))
      this.#session.apply({ type: 'watch', views: [{ target: app.target }] });
  }

  async #recordFiles(
    recordings: Recording[],
    place: Place,
    { files, dueAt }: Pick<ComingEdit, 'dueAt' | 'files'>,
  ) {
    const signal = deadline(dueAt);
    const recording = recordings.map((each) =>
      recordFiles(each, this.#siteOf(each, place), files, signal),
    );
    await endsWithin(Promise.all(recording), dueAt - Date.now());
  }

  /** The recordings that the next edit will be judged against. */
  #held(): Recording[] {
    return recordingsOf(this.#services, baselinesOf(dropSpent(this.#session.state)));
  }

  #pendingRecordings(): Recording[] {
    return [...this.#pending.values()].flatMap((each) => each.recording ?? []);
  }

  #siteOf({ url, cache }: Recording, place: Place) {
    const { root } = cache.parts.site;
    const project = root === place.project.root ? place.project : findProject(root);
    return siteOf({
      services: this.#services,
      place: { ...place, project },
      app: { target: url },
      state: this.#session.state,
      login: this.#loginAt({ project }),
    });
  }
}
