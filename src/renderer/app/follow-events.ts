import type { WindowEvent } from '../../shared/desktop.ts';
import { dropFromFeed, updateFeed } from '../history/feed.ts';
import { neighbourOf } from '../review/items.ts';
import { openItem } from '../review/reading.ts';
import { bridge, queries, queryFor, refresh } from '../state/api.ts';
import { select, setUi, useUi } from '../state/ui.ts';

/** One step of a turn changes every entry of that turn, so events come in bursts this short. */
const BURST_MS = 30;

/** What is asked again after a change. One entry more or less also changes its turn, the inbox and the other renders of its file. */
const HISTORY_METHODS = [
  'history.get',

  'history.list',
  'history.projects',
  'inbox.list',
  'inbox.count',
  'storage.usage',
  'notifications.fault',
] as const;

const changed = new Set<string>();
const removed = new Set<string>();

/** Keeps what is on show in step with the app. */
export function followEvents(): void {
  bridge.subscribe(apply);
  void bridge.call('activity.list', {}).then(setUi);
}

function apply(event: WindowEvent): void {
  switch (event.type) {
    case 'entry.added':
      return noteChange(event.entry.id);
    case 'entry.changed':
    case 'turn.changed':
      return noteChange(event.id);
    case 'entry.removed':
      return noteRemoval(event.ids);
    case 'turn.removed':
      return noteRemoval([event.id]);
    case 'activity':
      return setUi({ activities: event.activities });
    case 'install.progress':
      return setUi({ installProgress: event.line });
    case 'settings':
      return void queries.setQueryData(queryFor('settings.get', {}).queryKey, event.settings);
    case 'open':
      return openItem(event.id);
  }
}

function noteChange(id: string): void {
  applySoon();
  removed.delete(id);
  changed.add(id);
}

function noteRemoval(ids: string[]): void {
  applySoon();
  for (const id of ids) removed.add(id);
}

function applySoon(): void {
  if (changed.size + removed.size > 0) return;
  setTimeout(() => {
    const gone = new Set(removed);
    const { selected = '' } = useUi.getState();
    if (gone.has(selected)) select(neighbourOf(selected, ({ id }) => !gone.has(id))?.id);
    if (gone.size > 0) void dropFromFeed(gone);
    updateFeed([...changed].filter((id) => !gone.has(id)));
    changed.clear();
    removed.clear();
    for (const method of HISTORY_METHODS) void refresh(method);
  }, BURST_MS);
}
