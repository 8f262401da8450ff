import { useMutationState } from '@tanstack/react-query';
import { Plug } from 'lucide-react';
import { useEffect, useEffectEvent, useRef } from 'react';
import type { WindowResponse } from '../../shared/desktop.ts';
import { useAction, useAnswer } from '../state/api.ts';
import { setUi, useUi } from '../state/ui.ts';
import { Button } from '../ui/button.tsx';
import { Steps } from './steps.tsx';

export function Plugin({ onChange }: { onChange: () => void }) {
  const profile = useAnswer('profiles.list', {}).data?.current;
  const install = useAction('hermes.install');
  // It can take minutes, in which the user may leave this page and come back.
  const latest = useMutationState({ filters: { mutationKey: ['hermes.install'] } }).at(-1);
  const busy = latest?.status === 'pending';
  const progress = useUi((ui) => ui.installProgress);
  const done = latest?.data as WindowResponse<'hermes.install'> | undefined;
  const steps = busy ? progress && [progress] : done?.steps;

  const told = useRef(done);
  const tell = useEffectEvent(onChange);
  useEffect(() => {
    if (done && done !== told.current) tell();
  }, [done]);

  function start() {
    setUi({ installProgress: undefined });
    install.mutate({});
  }

  return (
    <section aria-label="Hermes">
      <h2>Hermes</h2>
      <div className="card">
        <div className="setting">
          <div className="grow">
            <strong>The Glance plugin</strong>
            <p className="muted selectable">Installs or updates it in {profile?.home}</p>
          </div>
          <Button icon={Plug} busy={busy} onClick={start}>
            Install plugin
          </Button>
        </div>
        {steps && <Steps steps={steps} />}
      </div>
    </section>
  );
}
