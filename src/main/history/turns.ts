// Turns as the window lists them and shows them.
import type { Params, Response } from '../../shared/contract/index.ts';
import type { Entry } from '../../shared/history.ts';
import { nameSome, outcomeOf } from '../../shared/outcome.ts';
import { printable } from '../../shared/text.ts';
import type { Turn, TurnSummary } from '../../shared/turn.ts';
import { stepForUser } from '../../shared/user-wording.ts';
import type { Store } from '../store/index.ts';

const TITLE_LENGTH = 140;
/** No agent says that it was interrupted. One that is silent this long is no longer at work. */
const SILENCE_MS = 30 * 60_000;

/** A turn's row in a list: its title, its outcome and the entry whose picture stands for it. */
export function summarise(store: Store, turn: Turn): TurnSummary {
  const { id, session, agent, project, started_at, ended_at, unread, reviewed } = turn;
  const entries = store.entries.ofTurn(turn);
  const pictured = entries.filter((entry) => entry.thumbnail);
  const cover = pictured.findLast(showsAResult) ?? pictured.at(-1);
  const hasDefects = entries.some((one) => one.kind === 'check' && one.check.verdict === 'BROKEN');
  const result = isAtWork(store, turn)
    ? { outcome: 'working' as const, summary: latestStep(store, turn) }
    : outcomeOf(turn, entries, {
        ignored: hasDefects ? store.ignores.defects(project ?? '') : [],
        fixOf: (failure) => fixOf(store, failure),
      });
  return {
    id,
    session,
    turn: turn.turn,
    agent,
    project,
    ended_at,
    unread,
    reviewed,
    ...result,
    kind: 'turn',
    created_at: started_at,
    title: titleOf(store, turn, entries),
    cover: cover?.id ?? null,
  };
}

export function isAtWork(store: Store, turn: Turn): boolean {
  if (turn.ended_at !== null || store.turns.isOvertaken(turn)) return false;
  return Date.now() - (store.story.latest(turn)?.at ?? turn.started_at) < SILENCE_MS;
}

function latestStep(store: Store, turn: Turn): string {
  const step = store.story.latest(turn);
  return step ? stepForUser(step) : '';
}

/** The turn that mended a failure. That takes an edit, and for an edit that did not show, one of the same file. */
function fixOf(store: Store, failure: Entry) {
  const fix = failure.mended?.by ? store.entries.get(failure.mended.by) : undefined;
  const turn = fix && turnOfEntry(store, fix);
  if (!fix || !turn || (fix.kind === 'check' && fix.check.expected)) return undefined;
  const isFix =
    failure.kind !== 'check' ||
    (failure.check.verdict === 'NO_CHANGE'
      ? store.turns.pathsOf(turn).some((file) => failure.files.includes(file))
      : store.story.of(fix).some(({ kind, at }) => kind === 'edit' && at <= fix.created_at));
  return isFix
    ? { id: fix.id, title: titleOf(store, turn, store.entries.ofTurn(turn)) }
    : undefined;
}

const titleOf = (store: Store, turn: Turn, entries: Entry[]): string =>
  turn.prompt ? firstLine(turn.prompt) : titleByWork(entries, store.turns.pathsOf(turn));

export function turnOfEntry(store: Store, { session, turn }: Entry): Turn | undefined {
  return turn ? store.turns.get({ session, turn }) : undefined;
}

/** The entries with their turns and the `others`, each turn once. */
export function withTurns(store: Store, entries: Entry[], others: Turn[]) {
  const oneOfEach = new Map(entries.map((entry) => [`${entry.session}\0${entry.turn}`, entry]));
  const own = [...oneOfEach.values()].flatMap((entry) => turnOfEntry(store, entry) ?? []);
  const turns = [...new Map([...own, ...others].map((turn) => [turn.id, turn])).values()];
  const waiting = store.feedback.idsWithUndelivered();
  return {
    entries,
    turns: turns.map((turn) => summarise(store, turn)),
    waiting: [...entries, ...turns].map(({ id }) => id).filter((id) => waiting.has(id)),
  };
}

/** A page of entries, and the turns of the same stretch of time. */
export function pageOf(store: Store, query: Params<'history.page'>): Response<'history.page'> {
  let page = store.entries.list(query);
  const found = store.turns.find(query, page.next);
  // The turns filled the page first, so it ends where they do.
  if (found.next) page = { ...store.entries.list(query, found.next), next: found.next };
  return { ...withTurns(store, page.entries, found.turns), next: page.next };
}

const showsAResult = (entry: Entry) =>
  entry.kind === 'check' ? entry.check.verdict !== 'NO_CHANGE' && !entry.mended : true;

function firstLine(prompt: string): string {
  const line = [...printable(prompt.split('\n')[0]!).trim()];
  return line.length > TITLE_LENGTH ? `${line.slice(0, TITLE_LENGTH).join('')}…` : line.join('');
}

function titleByWork(entries: Entry[], edited: string[]): string {
  const named = (media: boolean) =>
    entries.filter((entry) => (entry.kind === 'media') === media).flatMap((entry) => entry.files);
  const files = [...named(false), ...edited];
  if (files.length > 0) return `Edited ${nameSome(files)}`;
  return named(true).length > 0 ? `Made ${nameSome(named(true))}` : 'Looked at the screen';
}
