// Drives the reducer as the core does, with no screen, clock or disk.
import { isFailing, isFault } from '../../../shared/verdicts.ts';
import { editsOf, wantsBaseline } from '../queries.ts';
import { reduce } from '../reduce.ts';
import { NEW_SESSION, SessionState } from '../state.ts';
import { keyOf } from '../../views/view.ts';

export const SITES = { '/shop': 'http://localhost:3000/', '/admin': 'http://localhost:4000/' };

export function drive() {
  let state = NEW_SESSION;
  let serial = 0;
  const send = (event) => {
    const step = reduce(state, event, ++serial);
    // Every state goes through the store.
    state = SessionState.parse(JSON.parse(JSON.stringify(step.state)));
    return step.effects;
  };
  const said = (effects, type) => effects.find((effect) => effect.type === type);

  const driver = {
    state: () => state,
    send,
    turn: () => send({ type: 'turn', id: `turn-${++serial}` }),
    /** Gives the baseline's time. `routes` are watched besides the usual view. */
    baseline(root = '/shop', { routes = [] as string[], requested = true } = {}) {
      const [target, at] = [SITES[root], ++serial];
      const views = ['/', ...routes].map((route) => ({ target, route }));
      const snapshot = { id: `${at}`, image: `${at}.png`, details: `${at}.json` };
      const snapshots = Object.fromEntries(views.map((view) => [keyOf(view), snapshot]));
      send({ type: 'serve', app: { target, trusted: false }, root });
      send({ type: 'baseline', target, name: target, baseline: { at, snapshots }, requested });
      send({ type: 'watch', views });
      return at;
    },
    edit(path = '/shop/App.tsx', { isUiFile = true, routes = [] as string[] } = {}) {
      const root = `/${path.split('/')[1]}`;
      const wanted = wantsBaseline(state, root);
      send({ type: 'edit', files: [{ path, root, isUiFile }], at: ++serial });
      if (wanted && SITES[root]) driver.baseline(root, { routes, requested: false });
    },
    /** Gives the check's id. `also` are the verdicts on other routes. */
    check(verdict, options: Record<string, unknown> = {}) {
      const { covers = state.edit_count, target = SITES['/shop'], route = '/' } = options;
      const { also = {}, expected, unasked, steps, viewport, account } = options;
      const id = `check-${++serial}`;
      const owed = editsOf(state, { target }).some((edit) => edit.isUiFile);
      const failing = !expected && isFailing(verdict) && (isFault(verdict) || owed);
      const lead = { verdict, reason: `<${id}>`, failing };
      const others = Object.entries(also).map(([route, verdict]) => ({
        ...{ view: { target, route }, verdict, reason: `<${id}>`, failing: isFault(verdict) },
      }));
      const views = [{ ...lead, view: { target, route, steps, viewport } }, ...others];
      const entry = options.silent ? undefined : { ...lead, id, expected, image: `/${id}.png` };
      driver.effects = send({ type: 'check', entry, views, covers, unasked, account });
      return id;
    },
    effects: [],
    review: (checkId, approved = true) => send({ type: 'review', checkId, approved }),
    stopping: (actor = 'parent', withoutTarget = []) =>
      said(
        send({ type: 'stopping', actor, withoutTarget, callCheck: 'call glance_check' }),
        'send_back',
      )?.text,
    stopped() {
      const effects = send({ type: 'stopped', noticeId: `notice-${++serial}` });
      return { text: said(effects, 'to_user')?.text, image: said(effects, 'attach')?.image };
    },
  };
  driver.turn();
  return driver;
}
