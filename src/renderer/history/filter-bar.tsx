import { Search, X } from 'lucide-react';
import type { KeyboardEvent } from 'react';
import { baseName } from '../../shared/file-names.ts';
import { VERDICT_LABELS } from '../../shared/labels.ts';
import { setFilters, useUi, type Filters } from '../state/ui.ts';
import { KIND_LABELS, toggled } from './filter-options.tsx';

export function FilterBar() {
  const filters = useUi((ui) => ui.filters);
  const chips = chipsOf(filters);
  return (
    <div className="filters">
      <label className="field search">
        <Search />
        <input
          type="search"
          aria-label="Search"
          placeholder="Search prompts, replies and diffs"
          maxLength={200}
          value={filters.search ?? ''}
          onChange={({ target }) => setFilters({ search: target.value || undefined })}
          onKeyDown={leaveSearch}
        />
      </label>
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
  const first =
    document.querySelector<HTMLElement>('.row[data-entry]') ??
    document.querySelector<HTMLElement>('.row');
  first?.focus();
  first?.click();
}

function chipsOf({ verdicts, kinds, project, session }: Filters) {
  const chip = (label: string, without: Filters) => ({ label, without });
  return [
    ...(verdicts ?? []).map((it) => chip(VERDICT_LABELS[it], { verdicts: toggled(verdicts, it) })),
    ...(kinds ?? []).map((it) => chip(KIND_LABELS[it], { kinds: toggled(kinds, it) })),
    ...(project ? [chip(baseName(project), { project: undefined })] : []),
    ...(session ? [chip('One session', { session: undefined })] : []),
  ];
}
