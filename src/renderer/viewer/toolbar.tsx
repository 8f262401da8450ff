import { Shrink, Minus, Plus, Scan, SquareDashedMousePointer, type LucideIcon } from 'lucide-react';
import type { Command } from '../../shared/commands.ts';
import { CommandButton } from '../app/command-button.tsx';
import { setUi, useUi } from '../app/state.ts';
import { useCommand } from '../app/use-command.ts';
import { Tip } from '../ui/button.tsx';
import { ModePicker } from './mode-picker.tsx';
import type { Camera } from './use-camera.ts';

const ZOOM_STEP = 1.5;
const PAN_STEPS: Record<string, [number, number]> = {
  ArrowUp: [0, -120],
  ArrowDown: [0, 120],
  ArrowLeft: [-120, 0],
  ArrowRight: [120, 0],
};

interface Props {
  camera: Camera;
  compares: boolean;
  outlines: boolean;
  draws: boolean;
}

export function Toolbar({ camera, compares, outlines, draws }: Props) {
  useCommand('actualSize', camera.actualSize);
  useCommand('pan', (event) => camera.panBy(...(PAN_STEPS[event?.key ?? ''] ?? [0, 0])));
  return (
    <div className="bar toolbar">
      {compares && <ModePicker />}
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

function Toggle({
  flag,
  ...props
}: {
  icon: LucideIcon;
  command: Command;
  flag: 'outlines' | 'drawing';
}) {
  const on = useUi((ui) => ui[flag]);
  const toggle = () => setUi({ [flag]: !on, front: 'view' });
  return <CommandButton {...props} aria-pressed={on} run={toggle} />;
}
