import { CircleCheck, CircleX, FileText, Info, RotateCw } from 'lucide-react';
import { HOOKED_AGENTS } from '../../shared/agents.ts';
import type { Finding } from '../../shared/doctor.ts';
import { count } from '../../shared/text.ts';
import { useAction } from '../state/api.ts';
import { PageHeader } from '../layout/page-header.tsx';
import { Button, IconButton, Spinner } from '../ui/button.tsx';
import { Failure } from '../ui/states.tsx';
import { Badge } from '../ui/status.tsx';

import './doctor.css';
import { Remedy } from './remedy.tsx';
import { useDoctor } from './use-doctor.ts';

const LOOKS = {
  ok: { icon: CircleCheck, tone: 'good', label: 'Fine' },
  note: { icon: Info, tone: 'plain', label: 'Note' },
  fault: { icon: CircleX, tone: 'bad', label: 'Fault' },
} as const;

const WORST_FIRST = ['fault', 'note', 'ok'];
/** Connecting one of these is the first thing to do, and mends "No agent is connected". */
const AGENTS: string[] = ['plugin', ...HOOKED_AGENTS];

const rankOf = ({ id, status }: Finding) =>
  2 * WORST_FIRST.indexOf(status) + (AGENTS.includes(id) ? 0 : 1);

export function DoctorPage() {
  const { query, findings, runAgain } = useDoctor();
  const reveal = useAction('log.reveal');
  const running = query.isFetching;
  const faults = findings.filter(({ status }) => status === 'fault').length;

  return (
    <>
      <PageHeader>
        <h1>Doctor</h1>
        <span className="grow summary" role="status">
          {!running &&
            query.isSuccess &&
            (faults > 0 ? (
              <Badge {...LOOKS.fault} label={count(faults, 'fault')} />
            ) : (
              <Badge {...LOOKS.ok} label="No faults" />
            ))}
        </span>
        <IconButton
          icon={FileText}
          label="Show the log"
          disabled={!query.data}
          onClick={() => reveal.mutate({})}
        />
        <Button icon={RotateCw} busy={running} onClick={runAgain}>
          Run again
        </Button>
      </PageHeader>
      <div className="page">
        <section aria-label="Findings">
          <ul className="card">
            {findings
              .toSorted((a, b) => rankOf(a) - rankOf(b))
              .map((finding) => (
                <FindingRow key={finding.id} finding={finding} onChange={runAgain} />
              ))}
            {running && (
              <li className="finding muted">
                <Spinner /> Looking…
              </li>
            )}
            {!running && query.error && (
              <li>
                <Failure title="Doctor could not finish" error={query.error} retry={runAgain} />
              </li>
            )}
          </ul>
        </section>
      </div>
    </>
  );
}

function FindingRow({ finding, onChange }: { finding: Finding; onChange: () => void }) {
  const { id, status, title, detail, fix, shot } = finding;
  const { icon: Icon, label, tone } = LOOKS[status];
  return (
    <li className="finding" data-tone={tone} data-finding={id}>
      <Icon className="toned" role="img" aria-label={label} />
      <div className="about">
        <h2>{title}</h2>
        <p className="muted selectable">{detail}</p>
        {fix && <p className="fix selectable">{fix}</p>}
        {shot && (
          <figure>
            <img src={shot.data_url} alt="The test shot" />
            <figcaption className="muted">{Math.round(shot.ms)} ms</figcaption>
          </figure>
        )}
      </div>
      <Remedy finding={finding} onChange={onChange} />
    </li>
  );
}
