import { ChevronDown } from 'lucide-react';
import { Logo } from '../ui/logo.tsx';
import { Menu, MenuChoice, MenuLabel } from '../ui/menu.tsx';
import { useAction, useAnswer } from './api.ts';

export function ProfilePicker() {
  const { data, refetch } = useAnswer('profiles.list', {});
  const open = useAction('profiles.open');
  const name = data && data.current.name !== 'default' ? data.current.name : 'Glance';

  return (
    <Menu
      align="start"
      onOpen={() => void refetch()}
      trigger={
        <button className="button quiet profile" aria-label={`${name}: choose a Hermes profile`}>
          <Logo />
          <span className="clip">{name}</span>
          <ChevronDown />
        </button>
      }
    >
      <MenuLabel>Hermes profile</MenuLabel>
      <MenuChoice
        value={data?.current.home ?? ''}
        options={data?.profiles.map(({ name, home }) => ({ value: home, label: name })) ?? []}
        onChange={(home) => open.mutate({ home })}
      />
    </Menu>
  );
}
