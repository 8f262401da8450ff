import {
  Blend,
  Columns2,
  Diff,
  Image,
  SquareSplitHorizontal,
  Zap,
  type LucideIcon,
} from 'lucide-react';
import { ToggleGroup } from 'radix-ui';
import { COMMANDS } from '../../shared/commands.ts';
import type { Mode } from '../state/ui.ts';
import { useCommand } from '../state/use-command.ts';
import { Tip } from '../ui/button.tsx';

const MODE_ICONS: Record<Mode, LucideIcon> = {
  slider: SquareSplitHorizontal,
  sideBySide: Columns2,
  difference: Diff,
  onion: Blend,
  blink: Zap,
  after: Image,
};

export interface ModeChoice {
  mode: Mode;
  setMode: (mode: Mode) => void;
}

export function ModePicker({ mode, setMode }: ModeChoice) {
  return (
    <ToggleGroup.Root
      type="single"
      className="segments modes"
      aria-label="Way to compare"
      value={mode}
      onValueChange={(value) => value && setMode(value as Mode)}
    >
      {(Object.keys(MODE_ICONS) as Mode[]).map((it) => (
        <ModeButton key={it} mode={it} setMode={setMode} />
      ))}
    </ToggleGroup.Root>
  );
}

function ModeButton({ mode, setMode }: ModeChoice) {
  const Icon = MODE_ICONS[mode];
  const { label } = COMMANDS[mode];
  useCommand(mode, () => setMode(mode));
  return (
    <Tip command={mode}>
      <ToggleGroup.Item value={mode} aria-label={label}>
        <Icon />
        <span>{label}</span>
      </ToggleGroup.Item>
    </Tip>
  );
}
