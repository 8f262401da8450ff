import type { WindowEvent } from '../../shared/desktop.ts';
import { dropFromFeed, extendFeed, updateInFeed } from '../history/feed.ts';
import { bridge, queries, queryFor, refresh } from './api.ts';
import { openEntry, setUi } from './state.ts';

/** Keeps what is on show in step with the app. */
export function followEvents(): void {
  bridge.subscribe(apply);
  void bridge.call('activity.list', {}).then(setUi);
}

function apply(event: WindowEvent): void {
  switch (event.type) {
    case 'entry.added':
      extendFeed();
      return refreshEntries();
    case 'entry.changed':
      updateInFeed(event.id);
      return void refresh('history.get');
    case 'entry.removed':
      return void dropFromFeed(event.ids).then(refreshEntries);
    case 'activity':
      return setUi({ activities: event.activities });
    case 'settings':
      return void queries.setQueryData(queryFor('settings.get', {}).queryKey, event.settings);
    case 'open':
      return openEntry(event.id);
  }
}

// One entry more or less also changes its turn's story and the other shots of its target.
function refreshEntries(): void {
  const methods = ['history.get', 'history.list', 'history.projects', 'storage.usage'] as const;
  for (const method of methods) void refresh(method);
}
