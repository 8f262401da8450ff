import { Copy, Settings } from 'lucide-react';
import { HOOKED_AGENTS } from '../../shared/agents.ts';
import type { Finding } from '../../shared/doctor.ts';
import { useAction } from '../state/api.ts';
import { openPage } from '../state/ui.ts';
import { Button } from '../ui/button.tsx';
import { toast } from '../ui/toasts.tsx';
import { Connect, InstallPlugin } from './connect.tsx';
import { Targets } from './targets.tsx';

/** The button that puts a finding right. Where Glance cannot do that itself, it hands over the fix. */
export function Remedy({ finding, onChange }: { finding: Finding; onChange: () => void }) {
  const { id, status, title, detail, fix } = finding;
  const copy = useAction('text.copy', () => toast('Copied it, for a terminal or your agent'));
  const agent = HOOKED_AGENTS.find((known) => known === id);
  if (agent) return <Connect {...{ agent, status, onChange }} />;
  if (id === 'plugin') return <InstallPlugin {...{ status, onChange }} />;
  if (id === 'targets') return <Targets onChange={onChange} />;
  if (status === 'ok' || !fix) return null;
  if (id === 'settings' || id === 'browser') {
    return (
      <Button icon={Settings} onClick={() => openPage('settings')}>
        Open Settings
      </Button>
    );
  }
  return (
    <Button icon={Copy} onClick={() => copy.mutate({ text: `${title}: ${detail}\n${fix}` })}>
      Copy fix
    </Button>
  );
}
