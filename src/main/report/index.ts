import path from 'node:path';
import type { Handlers, Params } from '../../shared/contract/index.ts';
import { GlanceError } from '../../shared/errors.ts';
import type { Entry, StoryEvent } from '../../shared/history.ts';
import { quote } from '../../shared/text.ts';
import type { Turn } from '../../shared/turn.ts';
import { findEntry } from '../history/find.ts';
import { summarise, turnOfEntry } from '../history/turns.ts';
import type { Imaging } from '../imaging/client.ts';
import type { Store } from '../store/index.ts';
import { clearFolder, pictureName, writeWhole } from './folder.ts';
import { Markdown } from './markdown.ts';
import { renderPage } from './page.ts';
import { Pictures } from './pictures.ts';
import { renderTurn } from './turn.ts';

/** Exports an entry, a turn or a session: as one HTML file, or a folder with that and Markdown. */
export function reportHandlers(needs: {
  store: Store;
  imaging: Imaging;
}): Handlers<'history.report'> {
  return {
    async 'history.report'(request) {
      const out = path.resolve(request.out);
      const { entries, html, tell } = chooseReport(
        needs.store,
        request,
        new Pictures(needs.imaging),
      );
      if (request.folder) {
        const markdown = new Markdown(needs.imaging);
        await tell(markdown);
        await clearFolder(out);
        for (const [index, png] of markdown.pictures.entries())
          await writeWhole(path.join(out, pictureName(index + 1)), png);
        await writeWhole(path.join(out, 'report.md'), markdown.toString());
      }
      await writeWhole(request.folder ? path.join(out, 'report.html') : out, html);
      return { path: out, entries: entries.length };
    },
  };
}

function chooseReport(store: Store, request: Params<'history.report'>, pictures: Pictures) {
  const turn = chooseTurn(store, request);
  if (!turn) {
    const entries = chooseEntries(store, request);
    const html = renderPage(entries, storyOf(store, entries), pictures);
    return { entries, html, tell: (markdown: Markdown) => markdown.addEntries(entries) };
  }
  const [entries, summary] = [store.entries.ofTurn(turn), summarise(store, turn)];
  const html = renderTurn(turn, summary, entries, store.turns.filesOf(turn), pictures);
  return { entries, html, tell: (markdown: Markdown) => markdown.addTurn(summary, entries) };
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
