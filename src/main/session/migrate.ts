// Opens the state of a session that release 0.1.0 stored.
import path from 'node:path';
import { z } from 'zod';
import { Size } from '../../shared/check.ts';
import { VERDICTS } from '../../shared/verdicts.ts';
import { appKeyOf, isSite, keyOf, routeOf, type View } from '../views/view.ts';
import { Announced, type App, type Failure, SessionState } from './state.ts';

const Screen = z.object({ id: z.string(), trusted: z.boolean(), viewport: Size.optional() });

const Checked = z.object({
  id: z.string(),
  turn: z.string().nullable(),
  screen: z.string(),
  verdict: z.enum(VERDICTS),
  reason: z.string(),
  failing: z.boolean(),
  expected: z.string().optional(),
  image: z.string().optional(),
  unseen: z.boolean(),
  sent_back: z.boolean(),
});

const FirstFormat = z.object({
  gate: z.object({
    turn: z.string().nullable(),
    edits: z.array(z.object({ path: z.string(), sure: z.boolean(), number: z.int() })),
    edit_count: z.int(),
    edited_at: z.number().optional(),
    checked_count: z.int(),
    last: Checked.optional(),
    broken: z.array(Checked).default([]),
    nudges: z.array(z.object({ agent: z.string(), times: z.int(), edit: z.int() })),
    reported: z.boolean(),
  }),
  baselines: z.array(
    z.object({
      view: Screen,
      look: z.object({
        frame: z.object({ id: z.string(), path: z.string() }),
        signals: z.unknown(),
      }),
      flicker: z.unknown(),
      at: z.number(),
    }),
  ),
  primary: z.string().optional(),
  on_request: z.boolean(),
  projects: z.array(z.string()),
  lead_file: z.string().optional(),
  named: z.object({ view: Screen, root: z.string() }).optional(),
  dismissed_at: z.number(),
  announced: z.array(Announced),
  routes: z.array(z.string()),
  hints: z.array(z.string()),
});
type FirstFormat = z.infer<typeof FirstFormat>;

/** Stores a snapshot's details as a file, and gives its path. */
type KeepDetails = (details: object) => Promise<string>;

/** A stored state of any release, in today's format. Nothing if it is of none. */
export async function migrate(stored: unknown, keep: KeepDetails) {
  const old = FirstFormat.safeParse(stored).data;
  if (!old) return SessionState.safeParse(stored).data;
  const { gate, named, dismissed_at, announced, routes, hints } = old;
  const { last, checked_count } = gate;
  const apps = await appsOf(old, keep);
  const failures = (last?.failing ? [last, ...gate.broken] : []).map(
    ({ id, turn, screen, verdict, reason, sent_back }): Failure => ({
      view: viewAt(old, screen),
      check_id: id,
      turn,
      verdict,
      reason,
      repeats: [],
      raised: sent_back || gate.reported,
      approved: false,
    }),
  );
  const views = [
    ...old.baselines.map(({ view }) => viewAt(old, view.id)),
    ...failures.map(({ view }) => view),
  ];
  return SessionState.parse({
    format: 2,
    apps,
    failures,
    external_change_at: dismissed_at,
    announced,
    routes,
    hints,
    turn: gate.turn,
    edit_count: gate.edit_count,
    edited_at: gate.edited_at,
    reported: gate.reported,
    edits: gate.edits.map(({ sure, ...edit }) => ({
      ...edit,
      isUiFile: sure,
      root: rootOf(old, edit.path) ?? path.dirname(edit.path),
      checked: edit.number <= checked_count,
    })),
    watched: [...new Map(views.map((view) => [keyOf(view), view])).values()].map((view) => ({
      view,
      judged: checked_count,
    })),
    last: last && { ...last, target: last.screen, unseen: last.unseen && !last.sent_back },
    nudges: gate.nudges.map(({ agent, ...nudge }) => ({ ...nudge, actor: agent })),
    named: named && { target: named.view.id, trusted: named.view.trusted, root: named.root },
  });
}

/** That format did not say which project an app served, but for its `primary` one. */
async function appsOf(old: FirstFormat, keep: KeepDetails): Promise<App[]> {
  const leadRoot = rootOf(old, old.lead_file) ?? old.named?.root;
  const byApp = Map.groupBy(old.baselines, ({ view }) => appKeyOf(view.id));
  const apps = [...byApp.values()].map(async (baselines): Promise<App> => {
    const { view, at } = homeOf(old, baselines[0]!.view.id)!;
    const snapshots = baselines.map(async ({ view: { id }, look: { frame, signals }, flicker }) => {
      const snapshot = {
        id: frame.id,
        image: frame.path,
        details: await keep({ signals, flicker }),
      };
      return [keyOf(viewAt(old, id)), snapshot] as const;
    });
    return {
      target: view.id,
      trusted: view.trusted,
      viewport: view.viewport,
      roots: view.id === old.primary && leadRoot !== undefined ? [leadRoot] : [],
      baseline: { at, snapshots: Object.fromEntries(await Promise.all(snapshots)) },
      used: !old.on_request,
    };
  });
  return Promise.all(apps);
}

function viewAt(old: FirstFormat, id: string): View {
  if (!isSite(id)) return { target: id };
  const home = homeOf(old, id)?.view;
  const own = old.baselines.find(({ view }) => view.id === id)?.view ?? home;
  return { target: home?.id ?? id, route: routeOf({ target: id }), viewport: own?.viewport };
}

function homeOf({ baselines, primary }: FirstFormat, id: string) {
  const ofApp = baselines.filter(({ view }) => appKeyOf(view.id) === appKeyOf(id));
  return ofApp.find(({ view }) => view.id === primary) ?? ofApp[0];
}

const rootOf = ({ projects }: FirstFormat, file = ''): string | undefined =>
  projects
    .filter((root) => file.startsWith(root + path.sep))
    .sort((a, b) => b.length - a.length)[0];
