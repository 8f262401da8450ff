import { Blend, Columns2, Diff, SquareSplitHorizontal, Zap, type LucideIcon } from 'lucide-react';
import { ToggleGroup } from 'radix-ui';
import { COMMANDS } from '../../shared/commands.ts';
import { setUi, useUi, type Mode } from '../app/state.ts';
import { useCommand } from '../app/use-command.ts';
import { Tip } from '../ui/button.tsx';

const MODE_ICONS: Record<Mode, LucideIcon> = {
  slider: SquareSplitHorizontal,
  sideBySide: Columns2,
  difference: Diff,
  onion: Blend,
  blink: Zap,
};

export function ModePicker() {
  const mode = useUi((ui) => ui.mode);
  return (
    <ToggleGroup.Root
      type="single"
      className="modes"
      aria-label="Way to compare"
      value={mode}
      onValueChange={(value) => value && setUi({ mode: value as Mode })}
    >
      {(Object.keys(MODE_ICONS) as Mode[]).map((it) => (
        <ModeButton key={it} mode={it} />
      ))}
    </ToggleGroup.Root>
  );
}

function ModeButton({ mode }: { mode: Mode }) {
  const Icon = MODE_ICONS[mode];
  const { label } = COMMANDS[mode];
  useCommand(mode, () => setUi({ mode }));
  return (
    <Tip command={mode}>
      <ToggleGroup.Item value={mode} aria-label={label}>
        <Icon />
        <span>{label}</span>
      </ToggleGroup.Item>
    </Tip>
  );
}
