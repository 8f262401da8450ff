import type { ComponentProps } from 'react';
import type { Command } from '../../shared/commands.ts';
import { IconButton } from '../ui/button.tsx';
import { useCommand } from '../state/use-command.ts';

type Props = ComponentProps<typeof IconButton> & { command: Command; run: () => void };

/** An icon button that also answers its command's keys and menu item. */
export function CommandButton({ run, ...props }: Props) {
  useCommand(props.command, () => run());
  return <IconButton {...props} onClick={() => run()} />;
}
