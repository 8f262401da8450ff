// Comments that have been begun. The app keeps them, so that they outlive the window.
import { create } from 'zustand';
import type { Draft } from '../../shared/history.ts';
import { MAX_MARKS } from '../../shared/comments.ts';
import { groupOf, listedItems } from '../review/items.ts';
import { bridge } from '../state/api.ts';
import { useUi } from '../state/ui.ts';
import { did } from '../state/undo.ts';
import { toast } from '../ui/toasts.tsx';

const EMPTY: Draft = { comment: '', marks: [] };

/** Each save waits for the disk, so a burst of typing is saved once. */
const SAVE_AFTER_MS = 300;

const useDrafts = create<Record<string, Draft>>(() => ({}));
const unsaved = new Set<string>();

export const useDraft = (id: string): Draft => useDrafts((drafts) => drafts[id] ?? EMPTY);

/** The first of these that has a draft, since one may have been begun on an entry of a turn. */
export const useDraftId = (ids: string[]): string =>
  useDrafts((drafts) => ids.find((id) => isBegun(drafts[id] ?? EMPTY)) ?? ids[0]!);

const isBegun = ({ comment, marks }: Draft) => comment !== '' || marks.length > 0;

export const draftOf = (id: string) => useDrafts.getState()[id] ?? EMPTY;

export function setDraft(id: string, change: Partial<Draft> = EMPTY): void {
  useDrafts.setState({ [id]: { ...draftOf(id), ...change } });
  if (unsaved.size === 0) setTimeout(saveDrafts, SAVE_AFTER_MS);
  unsaved.add(id);
}

export function addMark(id: string, mark: Draft['marks'][number]): void {
  const { marks } = draftOf(id);
  if (marks.length < MAX_MARKS) setMarks(id, [...marks, mark], 'Added a mark');
  else toast(`A comment can point at ${MAX_MARKS} places. Send this one, and begin another.`);
}

export function setMarks(id: string, marks: Draft['marks'], what: string): void {
  const before = draftOf(id).marks;
  setDraft(id, { marks });
  did(what, () => setDraft(id, { marks: before }));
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
  const item = listedItems().find(({ id }) => id === selected);
  const own = listedItems().filter((one) => item && groupOf(one) === groupOf(item));
  return drawing || [selected, ...own.map(({ id }) => id)].some((id) => isBegun(draftOf(id)));
}

// A draft that cannot be saved is still on show, and sending it reports the fault.
function saveDrafts(): void {
  for (const id of unsaved) bridge.call('draft.set', { id, draft: draftOf(id) }).catch(() => {});
  unsaved.clear();
}
