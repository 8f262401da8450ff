import { useMutation } from '@tanstack/react-query';
import type { Settings } from '../../shared/settings.ts';
import { bridge } from './api.ts';
import { did } from './undo.ts';

/** Changes settings, in a way that can be undone. */
export const useSave = () => useMutation({ mutationFn: save }).mutate;

async function save(changes: Partial<Settings>): Promise<void> {
  // Both are asked at once, so that no other change comes between them.
  const [old] = await Promise.all([
    bridge.call('settings.get', {}),
    bridge.call('settings.set', changes),
  ]);
  const before = Object.entries(old).filter(([name]) => name in changes);
  did('Changed a setting', () => bridge.call('settings.set', Object.fromEntries(before)));
}
