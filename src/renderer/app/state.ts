import { flushSync } from 'react-dom';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { Region } from '../../shared/check.ts';
import type { Activity } from '../../shared/contract/events.ts';
import type { HistoryQuery } from '../../shared/history.ts';

export type Filters = Pick<HistoryQuery, 'verdicts' | 'kinds' | 'project' | 'session' | 'search'>;
export type Mode = 'slider' | 'sideBySide' | 'difference' | 'onion' | 'blink';

/** An answer to the agent that has not been sent yet. */
export interface Draft {
  comment?: string;
  region?: Region;
}

interface State {
  view: 'entry' | 'doctor' | 'settings';
  /** Which half shows in a window too narrow for both. */
  front: 'list' | 'view';
  selected?: string;
  filters: Filters;
  drafts: Record<string, Draft>;
  drawing: boolean;
  activities: Activity[];
  follow: boolean;
  mode: Mode;
  outlines: boolean;
}

export const useUi = create<State>()(
  persist(
    (): State => ({
      view: 'entry',
      front: 'list',
      filters: {},
      drafts: {},
      drawing: false,
      activities: [],
      follow: false,
      mode: 'slider',
      outlines: true,
    }),
    { name: 'glance', partialize: ({ follow, outlines }) => ({ follow, outlines }) },
  ),
);

export const setUi = (change: Partial<State>): void => void useUi.setState(change);

export const select = (id: string | undefined) => setUi({ selected: id, drawing: false });

export const openEntry = (id: string) =>
  setUi({ selected: id, drawing: false, view: 'entry', front: 'view' });

export const openView = (view: 'doctor' | 'settings') => setUi({ view, front: 'view' });

/** In a side panel the history may cover the entry, and what is covered cannot take the focus. */
export const uncoverEntry = () => flushSync(() => setUi({ front: 'view' }));

export const goBack = () => setUi({ view: 'entry', front: 'list' });

export const setFilters = (change: Filters) =>
  setUi({ filters: { ...useUi.getState().filters, ...change } });

export function setDraft(id: string, change: Draft): void {
  const { drafts } = useUi.getState();
  setUi({ drafts: { ...drafts, [id]: { ...drafts[id], ...change } } });
}

/** Whether the user is in the middle of answering the selected entry. */
export function isAnswering(): boolean {
  const { drafts, drawing, selected = '' } = useUi.getState();
  return drawing || Boolean(drafts[selected]?.comment || drafts[selected]?.region);
}
