import { CircleCheck, Plug } from 'lucide-react';
import type { FoundAgent } from '../../shared/contract/hooked.ts';
import { agentName } from '../../shared/labels.ts';
import { refresh, useAction, useAnswer } from '../state/api.ts';
import { Button } from '../ui/button.tsx';
import { Badge } from '../ui/status.tsx';
import { Steps } from './steps.tsx';

const NONE = 'Claude Code, Codex and Gemini CLI were not found.';

/** The agents on this machine besides Hermes, each with a button that connects it. */
export function Agents({ onChange }: { onChange: () => void }) {
  const found = useAnswer('agents.list', {});
  const agents = found.data?.agents ?? [];
  return (
    <section aria-label="Other agents">
      <h2>Other agents</h2>
      <div className="card">
        {agents.map((agent) => (
          <Agent key={agent.id} agent={agent} onChange={onChange} />
        ))}
        {agents.length === 0 && (
          <p className="muted">
            {found.isPending ? 'Looking for agents…' : (found.error?.message ?? NONE)}
          </p>
        )}
        <p className="muted selectable aside">
          In any other MCP client, add the command <code>glance mcp</code> as a server.
        </p>
      </div>
    </section>
  );
}

function Agent({ agent, onChange }: { agent: FoundAgent; onChange: () => void }) {
  const { id, folder, state } = agent;
  const install = useAction('agents.install', () => {
    onChange();
    return refresh('agents.list');
  });
  const verb = state === 'faulty' ? 'Reconnect' : 'Connect';
  return (
    <>
      <div className="setting">
        <div className="grow">
          <strong>{agentName(id)}</strong>
          <p className="muted selectable">
            {state === 'faulty' ? 'Set up, but not working yet; see the findings' : folder}
          </p>
        </div>
        {state === 'connected' ? (
          <Badge icon={CircleCheck} tone="good" label="Connected" />
        ) : (
          <Button
            icon={Plug}
            aria-label={`${verb} ${agentName(id)}`}
            busy={install.isPending}
            onClick={() => install.mutate({ agent: id })}
          >
            {verb}
          </Button>
        )}
      </div>
      {install.data && <Steps steps={install.data.steps} />}
    </>
  );
}
