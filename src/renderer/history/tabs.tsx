import { ListChecks, ListFilter, Radio, Search } from 'lucide-react';
import { useEffect } from 'react';
import { countLabel } from '../../shared/labels.ts';
import { bridge, useAction, useAnswer } from '../state/api.ts';
import { CommandButton } from '../layout/command-button.tsx';
import { openTab, select, setUi, uncover, useUi, type Tab } from '../state/ui.ts';
import { did } from '../state/undo.ts';
import { useCommand } from '../state/use-command.ts';
import { IconButton } from '../ui/button.tsx';
import { Menu } from '../ui/menu.tsx';
import { FilterOptions } from './filter-options.tsx';

/** The switch between the inbox and the whole history, with the actions of the one on show. */
export function Tabs() {
  const tab = useUi((ui) => ui.tab);
  const follow = useUi((ui) => ui.follow);
  const { data, isPending } = useAnswer('inbox.count', {});
  const clear = useAction('inbox.clear', (read) => {
    did('Marked all as read', () => bridge.call('inbox.restore', read), { tell: true });
    setUi({ keptInInbox: [] });
    select(undefined);
  });
  const count = data?.count ?? 0;
  const isBusy = count > 0 || !!data?.at_work;
  useEffect(() => {
    if (!tab && !isPending) openTab(isBusy ? 'inbox' : 'all');
  }, [tab, isPending, isBusy]);
  useCommand('inbox', () => show('inbox'));
  useCommand('all', () => show('all'));
  useCommand('search', search);

  return (
    <div className="bar tabs">
      <div className="segments" role="group" aria-label="List">
        <button aria-pressed={tab === 'inbox'} onClick={() => show('inbox')}>
          Needs you {count > 0 && <span className="count">{countLabel(count)}</span>}
        </button>
        <button aria-pressed={tab === 'all'} onClick={() => show('all')}>
          All
        </button>
      </div>
      <span className="grow" />
      {tab === 'inbox' && (
        <>
          <IconButton icon={Search} command="search" onClick={search} />
          <IconButton icon={ListChecks} label="Mark all as read" onClick={() => clear.mutate({})} />
        </>
      )}
      {tab === 'all' && (
        <>
          <Menu trigger={<IconButton icon={ListFilter} label="Filter" />}>
            <FilterOptions />
          </Menu>
          <CommandButton
            icon={Radio}
            command="follow"
            aria-pressed={follow}
            run={() => setUi({ follow: !follow })}
          />
        </>
      )}
    </div>
  );
}

function show(tab: Tab): void {
  openTab(tab);
  uncover('list');
}

function search(): void {
  show('all');
  const field = document.querySelector<HTMLInputElement>('.search input');
  field?.focus();
  field?.select();
}
