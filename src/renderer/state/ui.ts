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
  page: 'item' | 'doctor' | 'settings' | 'ignored';
  /** Which half shows in a window too narrow for both. */
  front: 'list' | 'main';
  /** Undefined until it is known whether anything needs the user. */
  tab?: Tab;
  /** The id of an entry or a turn. */
  selected?: string;
  /** The entry that its page is turned to, or the turn's own id for its result. */
  moment?: string;
  /** The key of the view or the render on show. */
  viewKey?: string;
  /** The number of the change or the defect that was picked there. Picking it again makes a new object. */
  picked?: { tag: string };
  /** Whether the diff has taken room from the picture. */
  codeOpen: boolean;
  /** What was read in this visit to the inbox. It stays listed, so that no row moves. */
  keptInInbox: string[];
  filters: Filters;
  drawing: boolean;
  activities: Activity[];
  /** What Hermes last said as it enabled the plugin. */
  installProgress?: string;
  follow: boolean;
  /** Until the user chooses one, each view opens in the mode that suits it. */
  mode?: Mode;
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
      codeOpen: false,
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

export const showPart = (viewKey: string | undefined, tag?: string) =>
  setUi({ viewKey, picked: tag ? { tag } : undefined, drawing: false });

export function showMoment(moment: string | undefined, viewKey?: string): void {
  setUi({ moment, mode: undefined });
  showPart(viewKey);
}

export function select(id: string | undefined): void {
  setUi({ selected: id, codeOpen: false });
  showMoment(undefined);
}

export const openPage = (page: Exclude<State['page'], 'item'>) => setUi({ page, front: 'main' });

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
