import { FolderOpen, Settings, Stethoscope } from 'lucide-react';
import { Shortcuts } from '../shortcuts/shortcuts.tsx';
import { Button } from '../ui/button.tsx';
import { useChooseFiles } from '../review/by-hand.ts';
import { CommandButton } from '../layout/command-button.tsx';
import { openPage, useUi } from '../state/ui.ts';
import { useCommand } from '../state/use-command.ts';

export function SidebarFooter() {
  const page = useUi((ui) => ui.page);
  const choose = useChooseFiles();
  useCommand('doctor', () => openPage('doctor'));
  useCommand('settings', () => openPage('settings'));

  const link = (name: 'doctor' | 'settings') => ({
    command: name,
    'aria-current': page === name ? ('page' as const) : undefined,
    onClick: () => openPage(name),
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
