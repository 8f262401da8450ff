import { setImmediate as nextTick } from 'node:timers/promises';
import type { Handlers, Method } from '../../shared/contract/index.ts';
import { GlanceError } from '../../shared/errors.ts';
import type { Imaging } from '../imaging/client.ts';
import { stateOf } from '../media/file/version.ts';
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
        ...(entry.kind === 'media' && { source: await stateOf(entry.measurement) }),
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
      if (entry.kind !== 'media' || page > (entry.measurement.pages ?? 0))
        throw new GlanceError(`That entry has no page ${page}.`);
      const { document, measurement } = entry;
      if (!document && (await stateOf(measurement)) !== 'present')
        throw new GlanceError(`${measurement.path} is no longer the file that was measured.`);
      const path = document ?? measurement.path;
      return { data_url: await imaging.call('drawPdfPage', { path, page }) };
    },

    'history.projects': () => ({ projects: store.entries.projects() }),
    'history.pin'({ id, pinned }) {
      store.entries.pin(findEntry(store, id).id, pinned);
      return {};
    },
    'history.delete'({ id, undoable }) {
      store.trash.delete(id, { undoable });
      return {};
    },
    'history.restore'({ id }) {
      store.trash.restore(id);
      return {};
    },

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
