import { useMutation } from '@tanstack/react-query';
import { Download, Ellipsis, GitCompareArrows, ListFilter } from 'lucide-react';
import { memo } from 'react';
import type { Entry } from '../../shared/history.ts';
import { setFilters } from '../app/state.ts';
import { compareFirstAndLast } from '../check/shots.ts';
import { useExport } from '../entry/use-export.ts';
import { baseName, formatDay } from '../ui/format.ts';
import { Menu, MenuItem } from '../ui/menu.tsx';
import { sessionName } from './session.ts';

export const SessionHeading = memo(function SessionHeading({ entry }: { entry: Entry }) {
  const { session, project } = entry;
  const report = useExport();
  const compare = useMutation({ mutationFn: compareFirstAndLast });
  const name = sessionName(session);

  return (
    <div className="heading">
      <h2 className="grow" title={[project, session].filter(Boolean).join('\n')}>
        <strong className="clip">{project ? baseName(project) : name}</strong>
        {project && <span>{name}</span>}
      </h2>
      <time>{formatDay(entry.created_at)}</time>
      <Menu
        trigger={
          <button className="button quiet icon" aria-label={`Actions for ${name}`}>
            <Ellipsis />
          </button>
        }
      >
        <MenuItem icon={ListFilter} onSelect={() => setFilters({ session })}>
          Show only this session
        </MenuItem>
        <MenuItem icon={GitCompareArrows} onSelect={() => compare.mutate(session)}>
          Compare first and last shot
        </MenuItem>
        <MenuItem icon={Download} onSelect={() => report.mutate({ session })}>
          Export session…
        </MenuItem>
      </Menu>
    </div>
  );
});
