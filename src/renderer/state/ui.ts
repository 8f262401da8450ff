import { flushSync } from 'react-dom';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { Activity } from '../../shared/contract/events.ts';
import type { HistoryQuery } from '../../shared/history.ts';

export type Filters = Pick<HistoryQuery, 'verdicts' | 'kinds' | 'project' | 'session' | 'search'>;
export type Mode = 'slider' | 'sideBySide' | 'difference' | 'onion' | 'blink' | 'after';
export type Tab = 'inbox' | 'all';

/** The panes on either side of the picture. */
export type SidePane = 'list' | 'details';

interface State {
  page: 'item' | 'doctor' | 'settings';
  /** Which half shows in a window too narrow for both. */
  front: 'list' | 'main';
  /** Undefined until it is known whether anything needs the user. */
  tab?: Tab;
  /** The id of an entry or a turn. */
  selected?: string;
  /** The key of the view that the selected check is shown at. */
  viewKey?: string;
  /** What was read in this visit to the inbox. It stays listed, so that no row moves. */
  keptInInbox: string[];
  filters: Filters;
  drawing: boolean;
  activities: Activity[];
  /** What Hermes last said as it enabled the plugin. */
  installProgress?: string;
  follow: boolean;
  mode: Mode;
  outlined: boolean;
  widths: Partial<Record<SidePane, number>>;
  folded: Partial<Record<SidePane, boolean>>;
}

export const useUi = create<State>()(
  persist(
    (): State => ({
      page: 'item',
      front: 'list',
      keptInInbox: [],
      filters: {},
      drawing: false,
      activities: [],
      follow: false,
      mode: 'slider',
      outlined: true,
      widths: {},
      folded: {},
    }),
    {
      name: 'glance',
      partialize: ({ follow, outlined, widths, folded }) => ({ follow, outlined, widths, folded }),
    },
  ),
);

export const setUi = (change: Partial<State>): void => void useUi.setState(change);

export const select = (id: string | undefined, viewKey?: string) =>
  setUi({ selected: id, viewKey, drawing: false });

export const openPage = (page: 'doctor' | 'settings') => setUi({ page, front: 'main' });

export const fold = (pane: SidePane, folded = !useUi.getState().folded[pane]) =>
  setUi({ folded: { ...useUi.getState().folded, [pane]: folded } });

/** What is covered or folded away cannot take the focus. */
export function uncover(pane: SidePane): void {
  flushSync(() => {
    fold(pane, false);
    setUi({ front: pane === 'list' ? 'list' : 'main' });
  });
}

export const goBack = () => setUi({ page: 'item', front: 'list' });

export function openTab(tab: Tab): void {
  if (tab !== useUi.getState().tab) setUi({ tab, keptInInbox: [] });
}

export const setFilters = (change: Filters) =>
  setUi({ tab: 'all', keptInInbox: [], filters: { ...useUi.getState().filters, ...change } });
