import type { WindowEvent } from '../../shared/desktop.ts';
import { dropFromFeed, updateFeed } from '../history/feed.ts';
import { bridge, queries, queryFor, refresh } from './api.ts';
import { openEntry, setUi } from './state.ts';

/** One step of a turn changes every entry of that turn, so events come in bursts this short. */
const BURST_MS = 30;

const changed = new Set<string>();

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
      return noteChange(event.id);
    case 'entry.removed':
      for (const id of event.ids) changed.delete(id);
      return void dropFromFeed(event.ids).then(refreshEntries);
    case 'activity':
      return setUi({ activities: event.activities });
    case 'settings':
      return void queries.setQueryData(queryFor('settings.get', {}).queryKey, event.settings);
    case 'open':
      return openEntry(event.id);
  }
}

function noteChange(id: string): void {
  if (changed.size === 0) {
    setTimeout(() => {
      updateFeed([...changed]);
      changed.clear();
      refreshEntries();
    }, BURST_MS);
  }
  changed.add(id);
}

// One entry more or less also changes its turn's story and the other shots of its target.
function refreshEntries(): void {
  const methods = ['history.get', 'history.list', 'history.projects', 'storage.usage'] as const;
  for (const method of methods) void refresh(method);
}
