// The one place where a session's state changes. It is pure: the time is passed in, and whatever
// has to be said or stored comes out as effects.
import type { StoryEvent } from '../../shared/history.ts';
import { nameFiles } from '../views/names.ts';
import { isSameApp } from '../views/view.ts';
import {
  addBaseline,
  addSnapshot,
  assignApp,
  dropSpent,
  forgetOlderBefores,
  forgetTurnStart,
  moveApp,
  startOver,
  watchViews,
} from './baselines.ts';
import { addCheck, addReview } from './checks.ts';
import type { Effect, EventOf, SessionEvent, Step } from './events.ts';
import { decideFinish, reportToUser } from './gate.ts';
import type { SessionState } from './state.ts';

const MAX_ANNOUNCED = 8;
const MAX_HINTS = 10;
const MAX_NAMED_ROUTES = 15;
/** Of a command that rewrites thousands of files, the last ones say enough about each project. */
const MAX_EDITS_A_ROOT = 200;

export function reduce(state: SessionState, event: SessionEvent, now: number): Step {
  const step = change(state, event);
  const story = storyOf(state, event, step);
  if (!story) return step;
  const effect: Effect = { type: 'story', event: { at: now, entry_id: null, ...story } };
  return { state: step.state, effects: [...step.effects, effect] };
}

function change(state: SessionState, event: SessionEvent): Step {
  const to = (next: SessionState, ...effects: Effect[]): Step => ({ state: next, effects });
  switch (event.type) {
    case 'turn':
      return to(startTurn(state, event.id));
    case 'edit':
      return to(addEdits(dropSpent(state), event));
    case 'outside_change':
      return to({ ...forgetOlderBefores(state), external_change_at: event.at });
    case 'serve':
      return to(assignApp(state, event));
    case 'move':
      return to(moveApp(state, event));
    case 'announce': {
      const others = state.announced.filter(({ url }) => url !== event.server.url);
      return to({ ...state, announced: [...others, event.server].slice(-MAX_ANNOUNCED) });
    }
    case 'baseline':
      return to(addBaseline(state, event));
    case 'snapshot':
      return to(addSnapshot(state, event));
    case 'watch':
      return to(watchViews(state, event.views));
    case 'check': {
      const named = event.entry?.route;
      const routes = named ? [...new Set([named, ...state.routes])] : state.routes;
      const isKept = event.entry?.verdict === 'BROKEN' && !event.entry.failing;
      return addCheck(
        { ...(isKept ? forgetTurnStart(state) : state), routes: routes.slice(0, MAX_NAMED_ROUTES) },
        event,
      );
    }
    case 'drop_edits':
      return to({ ...state, edits: state.edits.filter(({ root }) => !event.roots.includes(root)) });
    case 'trouble': {
      if (state.troubles.some(({ text }) => text === event.trouble.text)) return to(state);
      const troubles = [...state.troubles, { ...event.trouble, raised: false }];
      return to({ ...state, troubles, reported: false });
    }
    case 'hint': {
      const { text, key = text } = event;
      if (state.hints.some((hint) => hint.startsWith(key))) return to(state);
      const hints = [...state.hints, text].slice(-MAX_HINTS);
      return to({ ...state, hints }, { type: 'to_agent', text });
    }
    case 'image_not_shown':
      if (state.last?.id !== event.checkId) return to(state);
      return to({ ...state, last: { ...state.last, unseen: true } });
    case 'review':
      return to(addReview(event.approved ? forgetTurnStart(state) : state, event));
    case 'stopping':
      return decideFinish(state, event);
    case 'stopped':
      return reportToUser(state, event);
    case 'reset':
      return to(startOver(state, event));
  }
}

const startTurn = (state: SessionState, turn: string): SessionState =>
  turn === state.turn
    ? state
    : {
        ...state,
        turn,
        apps: state.apps.map((app) => ({ ...app, used: true, atTurnStart: undefined })),
        nudges: state.nudges.map((nudge) => ({ ...nudge, times: 0 })),
      };

function addEdits(state: SessionState, { files, at }: EventOf<'edit'>): SessionState {
  const number = state.edit_count + 1;
  const paths = new Set(files.map((file) => file.path));
  const all = [
    ...state.edits.filter((edit) => !paths.has(edit.path)),
    ...files.map((file) => ({ ...file, number, checked: false })),
  ];
  const kinds = Map.groupBy(all, (edit) => `${edit.isUiFile} ${edit.root}`);
  const kept = new Set([...kinds.values()].flatMap((edits) => edits.slice(-MAX_EDITS_A_ROOT)));
  return {
    ...state,
    edits: all.filter((edit) => kept.has(edit)),
    unseen: state.unseen.filter(({ path }) => !path || !paths.has(path)),
    edit_count: number,
    edited_at: Math.max(at, state.edited_at),
    // A check from an earlier turn is no "last check" of this work.
    last: state.edits.length === 0 && state.last?.turn !== state.turn ? undefined : state.last,
    apps: state.apps.filter(
      (app) => app.roots.length > 0 || state.watched.some(({ view }) => isSameApp(view, app)),
    ),
    troubles: state.troubles.filter(({ kind }) => kind === 'scan'),
    reported: false,
  };
}

/** What an event adds to the story of the turn, which the window shows. */
function storyOf(
  before: SessionState,
  event: SessionEvent,
  { state, effects }: Step,
): (Pick<StoryEvent, 'kind' | 'text'> & Partial<StoryEvent>) | undefined {
  const said = effects.find((effect) => effect.type === 'send_back' || effect.type === 'notice');
  const text = said && 'text' in said ? said.text : undefined;
  switch (event.type) {
    case 'edit':
      return { kind: 'edit', text: `Edited ${nameFiles(event.files.map((file) => file.path))}` };
    case 'baseline':
      if (state === before) return undefined;
      return { at: event.baseline.at, kind: 'baseline', text: `Took a baseline of ${event.name}` };
    case 'check': {
      const { entry } = event;
      return (
        entry && {
          kind: 'check',
          text: `${entry.verdict}: ${entry.reason}`,
          finding: { code: entry.verdict, text: entry.reason },
          entry_id: entry.id,
        }
      );
    }
    case 'stopping':
      return text ? { kind: 'sent_back', text, entry_id: state.last?.id ?? null } : undefined;
    case 'stopped':
      if (before.reported || !(text ?? before.last)) return undefined;
      return {
        kind: 'finished',
        text: text ?? 'The agent finished',
        ...(said?.type === 'notice' && { finding: said.finding }),
      };
    default:
      return undefined;
  }
}
