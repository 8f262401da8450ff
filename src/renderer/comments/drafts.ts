// Comments that have been begun. The app keeps them, so that they outlive the window.
import { create } from 'zustand';
import type { Draft } from '../../shared/history.ts';
import { MAX_MARKS } from '../../shared/comments.ts';
import { bridge } from '../state/api.ts';
import { useUi } from '../state/ui.ts';
import { toast } from '../ui/toasts.tsx';

const EMPTY: Draft = { comment: '', marks: [] };

/** Each save waits for the disk, so a burst of typing is saved once. */
const SAVE_AFTER_MS = 300;

const useDrafts = create<Record<string, Draft>>(() => ({}));
const unsaved = new Set<string>();

export const useDraft = (id: string): Draft => useDrafts((drafts) => drafts[id] ?? EMPTY);

const draftOf = (id: string) => useDrafts.getState()[id] ?? EMPTY;

export function setDraft(id: string, change: Partial<Draft> = EMPTY): void {
  useDrafts.setState({ [id]: { ...draftOf(id), ...change } });
  if (unsaved.size === 0) setTimeout(saveDrafts, SAVE_AFTER_MS);
  unsaved.add(id);
}

export function addMark(id: string, mark: Draft['marks'][number]): void {
  const { marks } = draftOf(id);
  if (marks.length < MAX_MARKS) setDraft(id, { marks: [...marks, mark] });
  else toast(`A comment can point at ${MAX_MARKS} places. Send this one, and begin another.`);
}

export function restoreDrafts(): void {
  addEventListener('beforeunload', saveDrafts);
  // If the app cannot be read, the history says so.
  bridge.call('draft.list', {}).then(
    ({ drafts }) => useDrafts.setState({ ...drafts, ...useDrafts.getState() }),
    () => {},
  );
}

/** Whether the user is in the middle of answering what is selected. */
export function isAnswering(): boolean {
  const { drawing, selected = '' } = useUi.getState();
  const { comment, marks } = draftOf(selected);
  return drawing || comment !== '' || marks.length > 0;
}

// A draft that cannot be saved is still on show, and sending it reports the fault.
function saveDrafts(): void {
  for (const id of unsaved) bridge.call('draft.set', { id, draft: draftOf(id) }).catch(() => {});
  unsaved.clear();
}
