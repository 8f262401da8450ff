import { CircleCheck, CircleX, FileText, Info, RotateCw } from 'lucide-react';
import type { Finding } from '../../shared/doctor.ts';
import { count } from '../../shared/text.ts';
import { useAction } from '../state/api.ts';
import { PageHeader } from '../layout/page-header.tsx';
import { Button, IconButton, Spinner } from '../ui/button.tsx';
import { Failure } from '../ui/states.tsx';
import { Badge } from '../ui/status.tsx';
import { Agents } from './agents.tsx';
import './doctor.css';
import { Plugin } from './plugin.tsx';
import { Targets } from './targets.tsx';
import { useDoctor } from './use-doctor.ts';

const LOOKS = {
  ok: { icon: CircleCheck, tone: 'good', label: 'Fine' },
  note: { icon: Info, tone: 'plain', label: 'Note' },
  fault: { icon: CircleX, tone: 'bad', label: 'Fault' },
} as const;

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
      <div className="page doctor">
        <div>
          <Plugin onChange={runAgain} />
          <Agents onChange={runAgain} />
          <Targets onChange={runAgain} />
        </div>
        <section aria-label="Findings">
          <h2>Findings</h2>
          <ul className="card">
            {findings.map((finding, index) => (
              <li key={index} className="finding" data-tone={LOOKS[finding.status].tone}>
                <FindingRow finding={finding} />
              </li>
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

function FindingRow({ finding: { status, title, detail, fix, shot } }: { finding: Finding }) {
  const { icon: Icon, label } = LOOKS[status];
  return (
    <>
      <Icon className="toned" role="img" aria-label={label} />
      <div className="grow">
        <strong>{title}</strong>
        <p className="muted selectable">{detail}</p>
        {fix && (
          <p className="callout selectable">
            <span>
              <b>Fix:</b> {fix}
            </span>
          </p>
        )}
      </div>
      {shot && (
        <figure>
          <img src={shot.data_url} alt="The test shot" />
          <figcaption className="muted">{Math.round(shot.ms)} ms</figcaption>
        </figure>
      )}
    </>
  );
}
