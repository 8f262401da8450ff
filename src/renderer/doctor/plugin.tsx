import { Plug } from 'lucide-react';
import { useAction, useAnswer } from '../state/api.ts';
import { Button } from '../ui/button.tsx';
import { Steps } from './steps.tsx';

export function Plugin({ onChange }: { onChange: () => void }) {
  const profile = useAnswer('profiles.list', {}).data?.current;
  const install = useAction('hermes.install', onChange);
  return (
    <section aria-label="Hermes">
      <h2>Hermes</h2>
      <div className="card">
        <div className="setting">
          <div className="grow">
            <strong>The Glance plugin</strong>
            <p className="muted selectable">Installs or updates it in {profile?.home}</p>
          </div>
          <Button icon={Plug} busy={install.isPending} onClick={() => install.mutate({})}>
            Install plugin
          </Button>
        </div>
        {install.data && <Steps steps={install.data.steps} />}
      </div>
    </section>
  );
}
