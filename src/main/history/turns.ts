// Turns as the window lists them and shows them.
import type { Params, Response } from '../../shared/contract/index.ts';
import type { Entry } from '../../shared/history.ts';
import { nameSome, outcomeOf } from '../../shared/outcome.ts';
import { printable } from '../../shared/text.ts';
import type { Turn, TurnSummary } from '../../shared/turn.ts';
import type { Store } from '../store/index.ts';

const TITLE_LENGTH = 140;

/** A turn's row in a list: its title, its outcome and the entry whose picture stands for it. */
export function summarise(store: Store, turn: Turn): TurnSummary {
  const { id, session, agent, project, prompt, started_at, ended_at, unread, reviewed } = turn;
  const entries = store.entries.ofTurn(turn);
  const pictured = entries.filter((entry) => entry.thumbnail);
  const cover = pictured.findLast(showsAResult) ?? pictured.at(-1);
  return {
    id,
    session,
    turn: turn.turn,
    agent,
    project,
    ended_at,
    unread,
    reviewed,
    ...outcomeOf(turn, entries, Date.now()),
    kind: 'turn',
    created_at: started_at,
    title: prompt ? firstLine(prompt) : titleByWork(entries, store.turns.pathsOf(turn)),
    cover: cover?.id ?? null,
  };
}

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
