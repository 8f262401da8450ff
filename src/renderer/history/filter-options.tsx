import type { Entry } from '../../shared/history.ts';
import { VERDICTS } from '../../shared/verdicts.ts';
import { useAnswer } from '../state/api.ts';
import { setFilters, useUi } from '../state/ui.ts';
import { MenuChoice, MenuLabel, MenuLine, MenuTick } from '../ui/menu.tsx';
import { verdictStatus } from '../ui/status.tsx';
import { projectName } from './project-names.ts';

export const KIND_LABELS: Record<Entry['kind'], string> = {
  check: 'Checks',
  media: 'Media',
  notice: 'Unverified finishes',
};

export function FilterOptions() {
  const { verdicts, kinds, project } = useUi((ui) => ui.filters);
  const projects = useAnswer('history.projects', {}).data?.projects ?? [];
  return (
    <>
      <MenuLabel>Verdict</MenuLabel>
      {VERDICTS.map((verdict) => {
        const { icon: Icon, label, tone } = verdictStatus(verdict);
        return (
          <MenuTick
            key={verdict}
            ticked={verdicts?.includes(verdict) ?? false}
            onToggle={() => setFilters({ verdicts: toggled(verdicts, verdict) })}
          >
            <Icon className="toned" data-tone={tone} />
            {label}
          </MenuTick>
        );
      })}
      <MenuLine />
      <MenuLabel>Kind</MenuLabel>
      {(Object.keys(KIND_LABELS) as Entry['kind'][]).map((kind) => (
        <MenuTick
          key={kind}
          ticked={kinds?.includes(kind) ?? false}
          onToggle={() => setFilters({ kinds: toggled(kinds, kind) })}
        >
          {KIND_LABELS[kind]}
        </MenuTick>
      ))}
      <MenuLine />
      <MenuLabel>Project</MenuLabel>
      <MenuChoice
        value={project ?? ''}
        options={[
          { value: '', label: 'All projects' },
          ...projects.map((root) => ({ value: root, label: projectName(root, projects) })),
        ]}
        onChange={(root) => setFilters({ project: root || undefined })}
      />
    </>
  );
}

/** The list with `item` added or taken out. An empty list is no filter. */
export function toggled<T>(list: T[] = [], item: T): T[] | undefined {
  const next = list.includes(item) ? list.filter((other) => other !== item) : [...list, item];
  return next.length > 0 ? next : undefined;
}
