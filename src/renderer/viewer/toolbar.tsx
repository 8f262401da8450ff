import {
  Blend,
  Columns2,
  Diff,
  Shrink,
  Minus,
  Plus,
  Scan,
  SquareDashedMousePointer,
  SquareSplitHorizontal,
  Zap,
  type LucideIcon,
} from 'lucide-react';
import { ToggleGroup } from 'radix-ui';
import { COMMANDS, type Command } from '../../shared/commands.ts';
import { CommandButton } from '../app/command-button.tsx';
import { setUi, useUi, type Mode } from '../app/state.ts';
import { useCommand } from '../app/use-command.ts';
import { Tip } from '../ui/button.tsx';
import type { Camera } from './use-camera.ts';

const MODE_ICONS: Record<Mode, LucideIcon> = {
  slider: SquareSplitHorizontal,
  sideBySide: Columns2,
  difference: Diff,
  onion: Blend,
  blink: Zap,
};

const ZOOM_STEP = 1.5;
const PAN_STEPS: Record<string, [number, number]> = {
  ArrowUp: [0, -120],
  ArrowDown: [0, 120],
  ArrowLeft: [-120, 0],
  ArrowRight: [120, 0],
};

interface Props {
  camera: Camera;
  /** Undefined when there is nothing to compare. */
  mode: Mode | undefined;
  outlines: boolean;
  draws: boolean;
}

export function Toolbar({ camera, mode, outlines, draws }: Props) {
  useCommand('actualSize', camera.actualSize);
  useCommand('pan', (event) => camera.panBy(...(PAN_STEPS[event?.key ?? ''] ?? [0, 0])));
  return (
    <div className="bar toolbar">
      {mode && (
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
      )}
      <span className="grow" />
      {outlines && <Toggle icon={Scan} command="outlines" flag="outlines" />}
      {draws && <Toggle icon={SquareDashedMousePointer} command="draw" flag="drawing" />}
      <span className="zoom-steps">
        <CommandButton icon={Minus} command="zoomOut" run={() => camera.zoomBy(1 / ZOOM_STEP)} />
      </span>
      <Tip command="actualSize">
        <button className="button quiet zoom" onClick={camera.actualSize}>
          {Math.round(camera.view.k * 100)}%
        </button>
      </Tip>
      <span className="zoom-steps">
        <CommandButton icon={Plus} command="zoomIn" run={() => camera.zoomBy(ZOOM_STEP)} />
      </span>
      <CommandButton icon={Shrink} command="fit" run={camera.fit} />
    </div>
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

function Toggle({
  flag,
  ...props
}: {
  icon: LucideIcon;
  command: Command;
  flag: 'outlines' | 'drawing';
}) {
  const on = useUi((ui) => ui[flag]);
  return <CommandButton {...props} aria-pressed={on} run={() => setUi({ [flag]: !on })} />;
}
