// What the user tells Glance to overlook: regions of a view, and defects that are none.
import { randomUUID } from 'node:crypto';
import type { Handlers } from '../../shared/contract/index.ts';
import { isOverruled } from '../../shared/defects.ts';
import { GlanceError } from '../../shared/errors.ts';
import { nameView } from '../../shared/views.ts';
import type { Imaging } from '../imaging/client.ts';
import type { Store } from '../store/index.ts';
import { elementIn, viewOf } from './boxed.ts';
import { findEntry } from './find.ts';

type IgnoreMethod = `ignore.${'add' | 'defect' | 'list' | 'remove' | 'restore'}`;

export function ignoreHandlers(store: Store, imaging: Imaging): Handlers<IgnoreMethod> {
  const { entries, ignores } = store;

  /** Approves each check that `change` leaves with no fault, and takes that back when it has one again. */
  function rejudging<T>(entryId: string | undefined, change: () => T): T {
    const isClear = (id: string) => {
      const entry = entries.get(id);
      const failed = entry?.kind === 'check' && entry.check.failing;
      return failed && isOverruled(entry.check, ignores.defects(entry.project ?? ''));
    };
    return store.transaction(() => {
      const own = entryId ? entries.get(entryId) : undefined;
      // The agent may have been sent back for the same defect more than once.
      const ids = (own?.turn ? entries.ofTurn({ ...own, turn: own.turn }) : own ? [own] : []).map(
        ({ id }) => id,
      );
      const before = ids.map(isClear);
      const result = change();
      for (const [at, id] of ids.entries()) {
        if (isClear(id) !== before[at]) entries.markReviewed(id, !before[at]);
      }
      return result;
    });
  }

  return {
    async 'ignore.add'({ project, region, view: key, entry_id }) {
      const view = viewOf(entry_id ? findEntry(store, entry_id) : undefined, key);
      const found = await elementIn(imaging, view, region);
      const where = view && nameView(view);
      const label = where ? `${found?.description ?? 'A box'} on ${where}` : undefined;
      return ignores.add(project, region, { view: key, anchor: found?.anchor, label });
    },

    'ignore.defect'({ entry_id, index }) {
      const { project, ...entry } = findEntry(store, entry_id);
      const found = entry.kind === 'check' ? entry.check.defects?.[index] : undefined;
      if (!found) throw new GlanceError(`That entry has no defect at index ${index}.`);
      if (!project) throw new GlanceError('That check belongs to no project to ignore it in.');
      const { kind, text, gist, selector } = found;
      const defect = { kind, text, gist, selector };
      return rejudging(entry_id, () =>
        ignores.put({ id: randomUUID(), project, entry_id, defect }),
      );
    },

    'ignore.list': ({ project }) => ({
      regions: ignores.list(project),
      defects: ignores.defects(project),
    }),

    'ignore.remove'({ id }) {
      rejudging(ignores.defects().find((one) => one.id === id)?.entry_id, () => ignores.remove(id));
      return {};
    },

    'ignore.restore'({ ignored }) {
      rejudging('defect' in ignored ? ignored.entry_id : undefined, () => ignores.put(ignored));
      return {};
    },
  };
}
