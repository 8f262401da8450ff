import { FilterBar } from '../history/filter-bar.tsx';
import '../history/history.css';
import { History } from '../history/history.tsx';
import { Tabs } from '../history/tabs.tsx';
import { Inbox } from '../history/inbox.tsx';
import { Loading } from '../ui/states.tsx';
import { SidebarFooter } from './sidebar-footer.tsx';
import { SidebarHeader } from './sidebar-header.tsx';
import { Splitter } from '../layout/splitter.tsx';
import { useUi } from '../state/ui.ts';

export function Sidebar() {
  const tab = useUi((ui) => ui.tab);
  return (
    <nav className="sidebar" aria-label="History">
      <SidebarHeader />
      <Tabs />
      {tab === 'all' && <FilterBar />}
      <div className="history">
        {tab === 'inbox' ? <Inbox /> : tab === 'all' ? <History /> : <Loading />}
      </div>
      <SidebarFooter />
      <Splitter pane="list" />
    </nav>
  );
}
