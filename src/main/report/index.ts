import { randomUUID } from 'node:crypto';
import { rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Handlers, Params } from '../../shared/contract/index.ts';
import { codeOf, GlanceError, messageOf } from '../../shared/errors.ts';
import type { Entry, StoryEvent } from '../../shared/history.ts';
import { quote } from '../../shared/text.ts';
import type { Turn } from '../../shared/turn.ts';
import { findEntry } from '../history/find.ts';
import { summarise, turnOfEntry } from '../history/turns.ts';
import type { Store } from '../store/index.ts';
import { renderPage } from './page.ts';
import { renderTurn } from './turn.ts';

const CAUSES: Record<string, string> = {
  ENOENT: 'its folder does not exist',
  EISDIR: 'it is a folder',
  EACCES: 'permission was denied',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
};

/** Exports an entry, a turn or a session as one HTML file that needs nothing else. */
export function reportHandlers({ store }: { store: Store }): Handlers<'history.report'> {
  return {
    async 'history.report'(request) {
      const file = path.resolve(request.out);
      const turn = chooseTurn(store, request);
      if (turn) {
        const entries = store.entries.ofTurn(turn);
        await writeReport(
          file,
          renderTurn(turn, summarise(store, turn), entries, store.turns.filesOf(turn)),
        );
        return { path: file, entries: entries.length };
      }
      const entries = chooseEntries(store, request);
      await writeReport(file, renderPage(entries, storyOf(store, entries)));
      return { path: file, entries: entries.length };
    },
  };
}

/** The turn that an id names. With `turn`, that of the entry named, or else the latest turn. */
function chooseTurn(
  store: Store,
  { id, session, turn }: Params<'history.report'>,
): Turn | undefined {
  const named = id === undefined ? undefined : store.turns.withId(id);
  if (named || !turn) return named;
  const found =
    id === undefined ? store.turns.latest(session) : turnOfEntry(store, findEntry(store, id));
  if (found) return found;
  throw new GlanceError(
    id ? `The entry ${quote(id)} is not of an agent's turn.` : 'There is no turn to report.',
  );
}

/** The entry that an id names, or else all of a session, oldest first. */
function chooseEntries(
  store: Store,
  { id, session }: Params<'history.report'>,
): [Entry, ...Entry[]] {
  if (id !== undefined) return [findEntry(store, id)];
  const chosen = session ?? store.entries.list({ limit: 1 }).entries[0]?.session;
  if (chosen === undefined)
    throw new GlanceError('The history is empty, so there is nothing to report.');
  const entries: Entry[] = [];
  for (let cursor: string | null | undefined; cursor !== null;) {
    const page = store.entries.list({ session: chosen, cursor, limit: 500 });
    entries.push(...page.entries);
    cursor = page.next;
  }
  const [first, ...rest] = entries.reverse();
  if (!first) throw new GlanceError(`The history has no session ${quote(chosen)}.`);
  return [first, ...rest];
}

/** Entries of one turn share a story, which is told once. */
function storyOf(store: Store, entries: Entry[]): StoryEvent[] {
  const events = entries.flatMap((entry) => store.story.of(entry));
  const distinct = new Map(events.map((event) => [JSON.stringify(event), event]));
  return [...distinct.values()].sort((a, b) => a.at - b.at);
}

/** A failure leaves an earlier file of that name as it was. */
async function writeReport(file: string, pieces: AsyncIterable<string>): Promise<void> {
  const draft = path.join(path.dirname(file), `.glance-${randomUUID()}.part`);
  try {
    await writeFile(draft, pieces, { flag: 'wx', mode: 0o600, flush: true });
    await rename(draft, file);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    const cause = CAUSES[codeOf(error) ?? ''] ?? messageOf(error);
    throw new GlanceError(`Glance cannot write ${file}: ${cause}.`, { cause: error });
  }
}
