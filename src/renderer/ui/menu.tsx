import { Check, type LucideIcon } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';
import { COMMANDS, type Command } from '../../shared/commands.ts';
import { Keys } from './keys.tsx';

interface MenuProps {
  trigger: ReactElement;
  align?: 'start' | 'end';
  onOpen?: () => void;
  children: ReactNode;
}

// Not modal: Radix would lock scrolling with an inline style sheet, which the page's policy forbids.
export function Menu({ trigger, align = 'end', onOpen, children }: MenuProps) {
  return (
    <DropdownMenu.Root modal={false} onOpenChange={(open) => open && onOpen?.()}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className="menu" align={align} sideOffset={4} collisionPadding={8}>
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

interface ItemProps {
  icon: LucideIcon;
  command?: Command;
  onSelect: () => void;
  children?: ReactNode;
}

export function MenuItem({ icon: Icon, command, onSelect, children }: ItemProps) {
  return (
    <DropdownMenu.Item onSelect={onSelect}>
      <Icon />
      <span className="grow clip">{children ?? (command && COMMANDS[command].label)}</span>
      {command && <Keys keys={COMMANDS[command].keys[0]} />}
    </DropdownMenu.Item>
  );
}

/** Leaves the menu open, so that several can be ticked. */
export function MenuTick(props: { ticked: boolean; onToggle: () => void; children: ReactNode }) {
  return (
    <DropdownMenu.CheckboxItem
      checked={props.ticked}
      onCheckedChange={props.onToggle}
      onSelect={(event) => event.preventDefault()}
    >
      {props.children}
      <span className="grow" />
      {props.ticked && <Check />}
    </DropdownMenu.CheckboxItem>
  );
}

interface ChoiceProps {
  value: string;
  options: { value: string; label: string }[];
  onChange: (value: string) => void;
}

export function MenuChoice({ value, options, onChange }: ChoiceProps) {
  return (
    <DropdownMenu.RadioGroup value={value} onValueChange={onChange}>
      {options.map((option) => (
        <DropdownMenu.RadioItem key={option.value} value={option.value} title={option.value}>
          <span className="grow clip">{option.label}</span>
          {option.value === value && <Check />}
        </DropdownMenu.RadioItem>
      ))}
    </DropdownMenu.RadioGroup>
  );
}

export const MenuLabel = ({ children }: { children: ReactNode }) => (
  <DropdownMenu.Label className="menu-label">{children}</DropdownMenu.Label>
);

export const MenuLine = DropdownMenu.Separator;
