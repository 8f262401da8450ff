import { FolderOpen, Settings, Stethoscope } from 'lucide-react';
import { Shortcuts } from '../shortcuts/shortcuts.tsx';
import { Button } from '../ui/button.tsx';
import { useChooseFiles } from './by-hand.ts';
import { CommandButton } from './command-button.tsx';
import { openView, useUi } from './state.ts';
import { useCommand } from './use-command.ts';

export function SidebarFooter() {
  const view = useUi((ui) => ui.view);
  const choose = useChooseFiles();
  useCommand('doctor', () => openView('doctor'));
  useCommand('settings', () => openView('settings'));

  const link = (name: 'doctor' | 'settings') => ({
    command: name,
    'aria-current': view === name ? ('page' as const) : undefined,
    onClick: () => openView(name),
  });
  return (
    <div className="bar sidebar-footer">
      <Button look="quiet" icon={Stethoscope} {...link('doctor')}>
        Doctor
      </Button>
      <Button look="quiet" icon={Settings} {...link('settings')}>
        Settings
      </Button>
      <span className="grow" />
      <CommandButton icon={FolderOpen} command="open" run={() => choose.mutate({})} />
      <Shortcuts />
    </div>
  );
}
