import { EyeOff } from 'lucide-react';
import { gistOf } from '../../shared/defects.ts';
import type { IgnoredDefect, IgnoredRegion } from '../../shared/history.ts';
import { projectName } from '../history/project-names.ts';
import { PageHeader } from '../layout/page-header.tsx';
import { useHeed } from '../review/ignoring.ts';
import { useAnswer } from '../state/api.ts';
import { Button } from '../ui/button.tsx';
import { formatShare } from '../ui/format.ts';
import { Awaiting, Empty } from '../ui/states.tsx';
import { Setting } from './fields.tsx';

/** All that the user has told Glance to overlook, by project. */
export function IgnoredPage() {
  const query = useAnswer('ignore.list', {});
  const { defects = [], regions = [] } = query.data ?? {};
  const projects = Map.groupBy([...defects, ...regions], ({ project }) => project);
  return (
    <>
      <PageHeader>
        <h1>Ignored</h1>
      </PageHeader>
      {!query.data && <Awaiting query={query} failure="The list could not be read" />}
      {query.data && projects.size === 0 && (
        <Empty icon={EyeOff} title="Nothing is ignored">
          Choose “Not a defect” on a defect, or draw a box and choose “Ignore from now on”.
        </Empty>
      )}
      {projects.size > 0 && (
        <div className="page">
          {[...projects].map(([project, all]) => (
            <section key={project} aria-label={project}>
              <h2 title={project}>{projectName(project, [...projects.keys()])}</h2>
              <div className="card">
                {all.map((ignored) => (
                  <Ignored key={ignored.id} ignored={ignored} />
                ))}
              </div>
            </section>
          ))}
        </div>
      )}
    </>
  );
}

function Ignored({ ignored }: { ignored: IgnoredDefect | IgnoredRegion }) {
  const heed = useHeed(ignored);
  return (
    <Setting {...describe(ignored)} wraps={false}>
      <Button onClick={heed}>Stop ignoring</Button>
    </Setting>
  );
}

function describe(ignored: IgnoredDefect | IgnoredRegion) {
  if ('defect' in ignored)
    return { label: gistOf(ignored.defect), hint: 'Not a defect, in any view' };
  const [x, y, w, h] = (['x', 'y', 'w', 'h'] as const).map((it) => formatShare(ignored.region[it]));
  const label = ignored.label ?? `A box on ${ignored.view ?? 'every view'}`;
  return { label, hint: `No change counts in ${w} × ${h} of the picture, at ${x}, ${y}` };
}
