import type { CSSProperties } from 'react';

import { DoctorPage } from '../doctor/doctor-page.tsx';

import { Activities } from '../history/activities.tsx';

import { readSelected } from '../review/reading.ts';
import { IgnoredPage } from '../settings/ignored-page.tsx';
import { SettingsPage } from '../settings/settings-page.tsx';
import { TurnPage } from '../turn/turn-page.tsx';
import { Boundary } from '../ui/boundary.tsx';
import { Toasts } from '../ui/toasts.tsx';
import { NothingSelected } from '../welcome/nothing-selected.tsx';
import './app.css';
import { DropZone } from './drop-zone.tsx';
import { Sidebar } from './sidebar.tsx';
import { fold, goBack, setUi, useUi } from '../state/ui.ts';
import { undo } from '../state/undo.ts';
import { useCommand } from '../state/use-command.ts';

export function App() {
  const page = useUi((ui) => ui.page);
  const front = useUi((ui) => ui.front);
  const selected = useUi((ui) => ui.selected);
  const widths = useUi((ui) => ui.widths);
  const folded = useUi((ui) => ui.folded);
  useCommand('back', () => (useUi.getState().drawing ? setUi({ drawing: false }) : goBack()));
  useCommand('undo', undo);
  useCommand('foldList', () => fold('list'));

  const style = {
    '--list': widths.list && `${widths.list}px`,
    '--details': widths.details && `${widths.details}px`,
  } as CSSProperties;
  return (
    <div
      className="app"
      style={style}
      data-front={front}
      data-page={page}
      data-list-folded={folded.list}
      data-details-folded={folded.details}
    >
      <Sidebar />
      <main className="main" onPointerDown={readSelected} onScrollEndCapture={readSelected}>
        <Boundary resetKeys={[page, selected]}>
          {page === 'doctor' && <DoctorPage />}
          {page === 'settings' && <SettingsPage />}
          {page === 'ignored' && <IgnoredPage />}
          {page === 'item' && (selected ? <TurnPage id={selected} /> : <NothingSelected />)}
        </Boundary>
      </main>
      <Activities />
      <DropZone />
      <Toasts />
    </div>
  );
}
