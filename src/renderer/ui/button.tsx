import { LoaderCircle, type LucideIcon } from 'lucide-react';
import { Tooltip } from 'radix-ui';
import type { ComponentProps, ReactElement } from 'react';
import { COMMANDS, type Command } from '../../shared/commands.ts';
import { Keys } from './keys.tsx';

interface Props extends ComponentProps<'button'> {
  icon?: LucideIcon;
  /** The command that does the same, whose keys the tooltip shows. */
  command?: Command;
}

export function Button({
  icon: Icon,
  command,
  look,
  busy = false,
  onClick,
  children,
  ...props
}: Props & { look?: 'primary' | 'quiet' | 'danger'; busy?: boolean }) {
  // A busy button is not disabled, which would take the focus from it.
  const button = (
    <button
      type="button"
      {...props}
      className={`button ${look ?? ''}`}
      aria-busy={busy}
      onClick={busy ? undefined : onClick}
    >
      {busy ? <Spinner /> : Icon && <Icon />}
      {children}
    </button>
  );
  return command ? <Tip command={command}>{button}</Tip> : button;
}

export function IconButton({
  icon: Icon,
  command,
  label = command && COMMANDS[command].label,
  ...props
}: Props & { icon: LucideIcon; label?: string }) {
  return (
    <Tip label={label} command={command}>
      <button type="button" {...props} className="button quiet icon" aria-label={label}>
        <Icon />
      </button>
    </Tip>
  );
}

export function Tip(props: { label?: string; command?: Command; children: ReactElement }) {
  const { command, label = command && COMMANDS[command].label, children } = props;
  return (
    <Tooltip.Root>
      {/* Focus that a closing dialog hands back should not raise a tooltip. */}
      <Tooltip.Trigger asChild onFocus={(event) => event.preventDefault()}>
        {children}
      </Tooltip.Trigger>
      <Tooltip.Portal>
        <Tooltip.Content className="tooltip" side="bottom" sideOffset={6} collisionPadding={8}>
          {label}
          {command && <Keys keys={COMMANDS[command].keys[0]} />}
        </Tooltip.Content>
      </Tooltip.Portal>
    </Tooltip.Root>
  );
}

export const Spinner = () => <LoaderCircle className="spinner" />;
