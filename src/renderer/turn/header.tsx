import { baseName } from '../../shared/file-names.ts';
import type { Entry } from '../../shared/history.ts';
import { PageHeader } from '../layout/page-header.tsx';
import { Approval } from '../review/approval.tsx';
import { makerOf } from '../review/maker.ts';
import { useUi } from '../state/ui.ts';
import { formatDay, formatTime } from '../ui/format.ts';
import { Badge, statusOf } from '../ui/status.tsx';
import { usePage } from '../work/work.ts';
import { PageMenu } from './page-menu.tsx';

export function Header() {
  const { id, opened, summary, entries, project } = usePage();
  const isCurrent = useUi((ui) => ui.selected === opened || ui.selected === id);
  const item = summary ?? entries[0]!;
  const title = item.kind === 'turn' ? item.title : titleOf(item);
  const when = `${formatDay(item.created_at)}, ${formatTime(item.created_at)}`;
  return (
    <PageHeader>
      <Badge {...statusOf(item)} />
      <div className="entry-title grow">
        <h1 className="clip" title={title}>
          {title}
        </h1>
        <span className="muted clip">
          {[project && baseName(project), makerOf(item), when].filter(Boolean).join(' · ')}
        </span>
      </div>
      <PageMenu isCurrent={isCurrent} />
      <Approval
        {...{ id, isCurrent }}
        reviewed={item.reviewed}
        parts={entries.map((entry) => entry.id)}
      />
    </PageHeader>
  );
}

function titleOf(entry: Entry): string {
  const [first, ...others] = entry.files.map(baseName);
  if (entry.kind === 'check' && entry.source === 'compare') {
    return first ? [first, ...others].join(' → ') : 'Two pictures compared';
  }
  if (first) return others.length > 0 ? `${first} and ${others.length} more` : first;
  return (entry.kind === 'check' && entry.check.target?.name) || 'No files';
}
