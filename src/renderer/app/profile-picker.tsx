import { ChevronDown, EyeOff, PanelLeft, Play } from 'lucide-react';
import { Logo } from '../ui/logo.tsx';
import { Menu, MenuChoice, MenuItem, MenuLabel, MenuLine } from '../ui/menu.tsx';
import { useAction, useAnswer } from '../state/api.ts';
import { useDemo } from '../review/by-hand.ts';
import { fold, openPage } from '../state/ui.ts';
import { useCommand } from '../state/use-command.ts';

export function ProfilePicker() {
  const { data, refetch } = useAnswer('profiles.list', {});
  const open = useAction('profiles.open');
  const demo = useDemo();
  const playDemo = () => demo.isPending || demo.mutate({});
  useCommand('demo', playDemo);
  useCommand('ignored', () => openPage('ignored'));
  const name = data && data.current.name !== 'default' ? data.current.name : 'Glance';

  return (
    <Menu
      align="start"
      onOpen={() => void refetch()}
      trigger={
        <button className="button quiet profile" aria-label={`${name}: profiles and more`}>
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
      <MenuLine />
      <MenuItem icon={PanelLeft} command="foldList" onSelect={() => fold('list')} />
      <MenuItem icon={EyeOff} command="ignored" onSelect={() => openPage('ignored')} />
      <MenuItem icon={Play} command="demo" onSelect={playDemo} />
    </Menu>
  );
}
