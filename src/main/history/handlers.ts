import { stat } from 'node:fs/promises';
import { setImmediate as nextTick } from 'node:timers/promises';
import type { Handlers, Method } from '../../shared/contract/index.ts';
import { GlanceError } from '../../shared/errors.ts';
import type { Measurement } from '../../shared/measurement.ts';
import type { Imaging } from '../imaging/client.ts';
import type { Store } from '../store/index.ts';
import { commentHandlers } from './comments.ts';
import { findEntry, findTurn } from './find.ts';
import { ignoreHandlers } from './ignores.ts';
import { inboxHandlers } from './inbox.ts';
import { pageOf, summarise, turnOfEntry } from './turns.ts';

/** Between batches the app answers its agents, however large the backlog. */
const PRUNE_BATCH = 200;

type Area = 'history' | 'inbox' | 'draft' | 'review' | 'ignore' | 'settings' | 'storage';
type HistoryMethod = Exclude<Extract<Method, `${Area}.${string}`>, 'history.report'>;

/** The methods that read the history and record what the user makes of it. */
export function historyHandlers(services: {
  store: Store;
  imaging: Imaging;
}): Handlers<HistoryMethod> {
  const { store, imaging } = services;
  return {
    ...inboxHandlers(store),
    ...commentHandlers(store, imaging),
    ...ignoreHandlers(store, imaging),
    'history.list': (query) => store.entries.list(query),
    'history.page': (query) => pageOf(store, query),
    async 'history.get'({ id }) {
      const entry = findEntry(store, id);
      const turn = turnOfEntry(store, entry);
      return {
        entry,
        story: store.story.of(entry),
        feedback: store.feedback.of(id),
        ...(turn && { turn: { id: turn.id, prompt: turn.prompt } }),
        ...(entry.kind === 'media' && { source: await sourceOf(entry.measurement) }),
      };
    },
    'history.turn'({ id }) {
      const turn = findTurn(store, id);
      const summary = summarise(store, turn);
      return {
        turn,
        summary,
        entries: store.entries.ofTurn(turn),
        files: store.turns.filesOf(turn),
        story: store.story.of(summary),
        feedback: store.feedback.ofTurn(turn),
      };
    },
    async 'history.pdf_page'({ id, page }) {
      const entry = findEntry(store, id);
      const pdf = entry.kind === 'media' ? entry.measurement : undefined;
      if (!pdf?.pages || page > pdf.pages) throw new GlanceError(`That entry has no page ${page}.`);
      if ((await sourceOf(pdf)) !== 'present') {
        throw new GlanceError(`${pdf.path} is no longer the file that was measured.`);
      }
      return { data_url: await imaging.call('drawPdfPage', { path: pdf.path, page }) };
    },

    'history.projects': () => ({ projects: store.entries.projects() }),
    'history.pin'({ id, pinned }) {
      store.entries.pin(findEntry(store, id).id, pinned);
      return {};
    },
    'history.delete': ({ id }) =>
      store.transaction(() => {
        const turn = store.turns.withId(id);
        store.entries.remove(turn ? store.entries.ofTurn(turn).map((entry) => entry.id) : id);
        if (turn) store.turns.remove(turn);
        return {};
      }),

    'settings.get': () => store.settings.get(),
    'settings.set': (changes) => store.settings.set(changes),
    'storage.usage': () => store.usage(),
    'storage.prune': ({ dry_run }) => (dry_run ? store.prune({ dryRun: true }) : prune(store)),
  };
}

async function prune(store: Store) {
  const total = { entries: 0, files: 0, bytes: 0, dry_run: false };
  for (;;) {
    const batch = store.prune({ dryRun: false, maxEntries: PRUNE_BATCH });
    for (const key of ['entries', 'files', 'bytes'] as const) total[key] += batch[key];
    if (batch.entries < PRUNE_BATCH) return total;
    await nextTick();
  }
}

/** Whether the measured file is still on disk as it was. */
async function sourceOf({ path, bytes, modified_at }: Measurement) {
  const file = await stat(path).catch(() => undefined);
  if (!file?.isFile()) return 'gone';
  // The time may have been recorded in whole milliseconds.
  return file.size === bytes && Math.abs(file.mtimeMs - modified_at) < 1 ? 'present' : 'changed';
}
