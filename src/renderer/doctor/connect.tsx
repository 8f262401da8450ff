// The buttons that connect an agent.
import { useMutationState } from '@tanstack/react-query';
import { Plug } from 'lucide-react';
import { useEffect, useEffectEvent, useRef } from 'react';
import type { HookedAgent } from '../../shared/agents.ts';
import type { WindowResponse } from '../../shared/desktop.ts';
import type { Finding } from '../../shared/doctor.ts';
import { agentName } from '../../shared/labels.ts';
import { useAction } from '../state/api.ts';
import { setUi, useUi } from '../state/ui.ts';
import { didForGood } from '../state/undo.ts';
import { Button } from '../ui/button.tsx';

interface Props {
  status: Finding['status'];
  onChange: () => void;
}

export function Connect({ agent, status, onChange }: Props & { agent: HookedAgent }) {
  const install = useAction('agents.install', () => {
    didForGood('Connecting an agent');
    onChange();
  });
  const verb = status === 'fault' ? 'Reconnect' : 'Connect';
  return (
    <>
      {status !== 'ok' && (
        <Button
          icon={Plug}
          aria-label={`${verb} ${agentName(agent)}`}
          busy={install.isPending}
          onClick={() => install.mutate({ agent })}
        >
          {verb}
        </Button>
      )}
      {install.data && <Steps steps={install.data.steps} />}
    </>
  );
}

export function InstallPlugin({ status, onChange }: Props) {
  const install = useAction('hermes.install', () => didForGood('Connecting an agent'));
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
    <>
      {(status !== 'ok' || busy) && (
        <Button icon={Plug} busy={busy} onClick={start}>
          Install plugin
        </Button>
      )}
      {steps && <Steps steps={steps} />}
    </>
  );
}

/** What an install did, and what it left for the user to do. */
const Steps = ({ steps }: { steps: string[] }) => (
  <div className="steps muted selectable" role="status">
    {steps.map((step) => (
      <p key={step}>{step}</p>
    ))}
  </div>
);
