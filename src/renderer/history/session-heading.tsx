import { useMutation } from '@tanstack/react-query';
import { Download, Ellipsis, GitCompareArrows, ListFilter } from 'lucide-react';
import { memo } from 'react';
import { baseName } from '../../shared/file-names.ts';
import { setFilters } from '../state/ui.ts';
import { compareFirstAndLast } from '../check/compare-actions.ts';
import { useExport } from '../review/use-export.ts';
import { formatDay } from '../ui/format.ts';
import { Menu, MenuItem } from '../ui/menu.tsx';
import type { Item } from '../review/items.ts';
import { makerOf } from '../review/maker.ts';

export const SessionHeading = memo(function SessionHeading({ item }: { item: Item }) {
  const { session, project } = item;
  const report = useExport();
  const compare = useMutation({ mutationFn: compareFirstAndLast });
  const maker = makerOf(item);
  const name = project ? baseName(project) : maker || 'No project';

  return (
    <div className="heading">
      <h2 className="grow" title={[project, session].filter(Boolean).join('\n')}>
        <strong className="clip">{name}</strong>
        {project && <span>{maker}</span>}
      </h2>
      <time>{formatDay(item.created_at)}</time>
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
          Compare first and last
        </MenuItem>
        <MenuItem icon={Download} onSelect={() => report.mutate({ session })}>
          Export session…
        </MenuItem>
      </Menu>
    </div>
  );
});
