// What a comparison is told of a session and of the store.
import { type Check, DESKTOP } from '../../shared/check.ts';
import { isControlFault } from '../../shared/controls.ts';
import { isFault } from '../../shared/verdicts.ts';
import { fromBaseline } from '../before/from-baseline.ts';
import { mayDiffer, newsOf, type PageNews, reloadWaitFor } from '../before/recording/server-now.ts';
import { storeSnapshot } from '../before/snapshots.ts';
import { loginFor } from '../capture/web/saved-login.ts';
import type { OpenApp, Subject } from '../check/subject.ts';
import { ScratchFiles } from '../imaging/scratch-files.ts';
import type { Ignored } from '../judge/types.ts';
import { isBegunSince } from '../project/is-new.ts';
import type { Place } from '../project/place.ts';
import { appAt, editsOf, failureOf, unseenOf, watchOf } from '../session/queries.ts';
import { traceEdits } from '../tracing/edits.ts';
import { addressOf, keyOf, routeOf, type View } from '../views/view.ts';
import { recordingsOf } from './baselines/recordings.ts';
import { siteOf } from './pages.ts';
import type { Services } from './services.ts';
import { keepSignIn } from './session-login.ts';
import type { Session } from './session.ts';
import { sparedTest } from './spared.ts';
import type { WatchedFiles } from './watched-files.ts';

/** `byHand` are the files that a person may have saved, if a person has asked. */
export function subjectOf(
  services: Services,
  session: Session,
  {
    place,
    app,
    byHand,
    watched,
  }: { place: Place; app: OpenApp; byHand?: string[]; watched: WatchedFiles },
): Subject {
  const { store, recordings } = services;
  const { state } = session;
  const { root } = place.project;
  const { baseline, atTurnStart } = appAt(state, app) ?? {};
  const { at = services.now(), clock = at } = baseline ?? {};
  const [recording] = recordingsOf(services, baseline ? [baseline] : []);
  const scratch = new ScratchFiles(services);
  const login = services.logins.of(place.project, session.id);
  const needs = { ...services, scratch, login, trusted: app.trusted };
  const edits = editsOf(state, app);
  const unseen = unseenOf(state, app).flatMap(({ path }) => path ?? []);
  const latest = edits.filter(({ checked }) => !checked).map(({ path }) => path);

  const files = [...new Set([...edits.map(({ path }) => path), ...unseen, ...(byHand ?? [])])];
  const othersFiles = [...watched.changedByOthers.entries()].flatMap(([file, changedAt]) =>
    changedAt > at && !files.includes(file) ? file : [],
  );
  const lines = watched.texts?.lines().catch(() => undefined);
  // What the server gave another login says nothing of this one's pages.
  const recorded = baseline?.login === login.version ? recording : undefined;
  const site = () => siteOf({ services, place, app, login, state: session.state });
  const isSpared = recorded && sparedTest(recorded, site, [...files, ...othersFiles]);
  const news = new Map<string, Promise<PageNews | undefined>>();

  return {
    ...{ services, place, app, scratch, clock, login, othersFiles, exchanges: [] },
    ...traceEdits(app, files, lines),
    isNewProject: !byHand && isBegunSince(place.project, store.sessions.beganAt(session.id)),
    editedAt: Math.max(state.edited_at, state.external_change_at) || undefined,
    askedAt: byHand && Date.now(),
    reloadWait: recording && reloadWaitFor(recording, latest).catch(() => undefined),
    defects: store.settings.get().defects,
    triesControls: store.settings.get().try_controls,
    // The baseline gains snapshots as they are drawn.
    before: fromBaseline(needs, () => appAt(session.state, app)?.baseline),
    ignoredIn: (view) => ignoredIn(services, root, view),
    ignoredDefects: store.ignores.defects(root),
    historyOf(view) {
      const { earlier } = watchOf(session.state, view) ?? {};
      const failure = failureOf(session.state, view);
      const entry =
        failure && isFault(failure.verdict) ? store.entries.get(failure.check_id) : undefined;
      const { defects, controls } = entry?.kind === 'check' ? entry.check : ({} as Partial<Check>);
      return {
        earlier: earlier && fromBaseline(needs, () => earlier),
        atTurnStart:
          atTurnStart && atTurnStart.at !== at ? fromBaseline(needs, () => atTurnStart) : undefined,
        isFailing: !!failure,
        blamed:
          failure?.verdict === 'BROKEN'
            ? defects?.filter((defect) => defect.new && defect.view === keyOf(view))
            : undefined,
        failedControls: controls?.filter(
          (each) =>
            isControlFault(each.outcome) &&
            each.view === keyOf({ ...view, steps: each.steps.slice(0, -1) }),
        ),
      };
    },
    mayDiffer: async (view) => !recorded || mayDiffer(recorded, routeOf(view)),
    async isSpared(view) {
      // A view that missed earlier edits, or has failed, is judged against an older baseline.
      const hasPast = watchOf(session.state, view)?.earlier ?? failureOf(session.state, view);
      return !!isSpared && !hasPast && view.login !== false && isSpared(routeOf(view));
    },
    async newsOf(route) {
      if (recorded && !news.has(route)) news.set(route, newsOf(recorded, route));
      return news.get(route);
    },
    onSignIn: (view, signIn) => keepSignIn(services, session, place.project, view, signIn),
    onShown(view, page, load) {
      // A narrow page hides links and text.
      const isUsual =
        !view.scheme && view.viewport?.width === (place.project.config.viewport ?? DESKTOP).width;
      if (isUsual)
        recordings
          .pagesOf(app.target, root, loginFor(view, login))
          ?.noteVisit(addressOf(view), page, load);
    },
    async onDrawn(view, before) {
      session.apply({
        type: 'snapshot',
        view,
        snapshot: {
          ...(await storeSnapshot(services, scratch, before)),
          login: loginFor(view, login).version,
        },
        at,
        clock,
      });
    },
  };
}

export const ignoredIn = ({ store }: Services, root: string, view: View): Ignored[] =>
  store.ignores
    .list(root)
    .filter((ignored) => !ignored.view || ignored.view === keyOf(view))
    .map(({ region, anchor }) => ({ ...region, anchor }));
