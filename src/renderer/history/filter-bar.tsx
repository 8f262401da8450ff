import { ListFilter, Radio, Search, X } from 'lucide-react';
import { useRef, type KeyboardEvent } from 'react';
import { flushSync } from 'react-dom';
import { VERDICT_LABELS } from '../../shared/labels.ts';
import { CommandButton } from '../app/command-button.tsx';
import { setFilters, setUi, useUi, type Filters } from '../app/state.ts';
import { useCommand } from '../app/use-command.ts';
import { IconButton } from '../ui/button.tsx';
import { baseName } from '../ui/format.ts';
import { Menu } from '../ui/menu.tsx';
import { FilterOptions, KIND_LABELS, toggled } from './filter-options.tsx';
import { sessionName } from './session.ts';

export function FilterBar() {
  const filters = useUi((ui) => ui.filters);
  const follow = useUi((ui) => ui.follow);
  const input = useRef<HTMLInputElement>(null);
  const chips = chipsOf(filters);
  useCommand('search', () => {
    flushSync(() => setUi({ front: 'list' }));
    input.current?.focus();
    input.current?.select();
  });

  return (
    <div className="filters">
      <div className="buttons">
        <label className="field search grow">
          <Search />
          <input
            ref={input}
            type="search"
            aria-label="Search files and screen text"
            placeholder="Search files and text"
            maxLength={200}
            value={filters.search ?? ''}
            onChange={({ target }) => setFilters({ search: target.value || undefined })}
            onKeyDown={leaveSearch}
          />
        </label>
        <Menu trigger={<IconButton icon={ListFilter} label="Filter" />}>
          <FilterOptions />
        </Menu>
        <CommandButton
          icon={Radio}
          command="follow"
          aria-pressed={follow}
          run={() => setUi({ follow: !follow })}
        />
      </div>
      {chips.length > 0 && (
        <div className="buttons">
          {chips.map(({ label, without }, index) => (
            <button
              key={index}
              className="chip"
              aria-label={`Remove filter ${label}`}
              onClick={() => setFilters(without)}
            >
              <span className="clip">{label}</span>
              <X />
            </button>
          ))}
        </div>
      )}
    </div>
  );
}

export const isFiltered = (filters: Filters): boolean => Object.values(filters).some(Boolean);

function leaveSearch(event: KeyboardEvent<HTMLInputElement>): void {
  const { key, currentTarget } = event;
  if (key === 'Escape' && currentTarget.value === '') currentTarget.blur();
  if (key !== 'Enter' && key !== 'ArrowDown') return;
  event.preventDefault();
  const first = document.querySelector<HTMLElement>('.row');
  first?.focus();
  first?.click();
}

function chipsOf({ verdicts, kinds, project, session }: Filters) {
  const chip = (label: string, without: Filters) => ({ label, without });
  return [
    ...(verdicts ?? []).map((it) => chip(VERDICT_LABELS[it], { verdicts: toggled(verdicts, it) })),
    ...(kinds ?? []).map((it) => chip(KIND_LABELS[it], { kinds: toggled(kinds, it) })),
    ...(project ? [chip(baseName(project), { project: undefined })] : []),
    ...(session ? [chip(sessionName(session), { session: undefined })] : []),
  ];
}
