import { DoctorView } from '../doctor/doctor-view.tsx';
import { EntryView } from '../entry/entry-view.tsx';
import { Activities } from '../history/activities.tsx';
import { History } from '../history/history.tsx';
import { SettingsView } from '../settings/settings-view.tsx';
import { Boundary } from '../ui/boundary.tsx';
import { Toasts } from '../ui/toasts.tsx';
import { NothingSelected } from '../welcome/nothing-selected.tsx';
import './app.css';
import { DropZone } from './drop-zone.tsx';
import { SidebarFooter } from './sidebar-footer.tsx';
import { SidebarHeader } from './sidebar-header.tsx';
import { goBack, setUi, useUi } from './state.ts';
import { useCommand } from './use-command.ts';

export function App() {
  const view = useUi((ui) => ui.view);
  const front = useUi((ui) => ui.front);
  const selected = useUi((ui) => ui.selected);
  useCommand('back', () => (useUi.getState().drawing ? setUi({ drawing: false }) : goBack()));

  return (
    <div className="app" data-front={front} data-view={view}>
      <nav className="sidebar" aria-label="History">
        <SidebarHeader />
        <History />
        <SidebarFooter />
      </nav>
      <main className="view">
        <Boundary resetKeys={[view, selected]}>
          {view === 'doctor' && <DoctorView />}
          {view === 'settings' && <SettingsView />}
          {view === 'entry' && (selected ? <EntryView id={selected} /> : <NothingSelected />)}
        </Boundary>
      </main>
      <Activities />
      <DropZone />
      <Toasts />
    </div>
  );
}
