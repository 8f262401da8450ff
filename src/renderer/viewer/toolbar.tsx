import { Shrink, Minus, Plus, Scan, SquareDashedMousePointer, type LucideIcon } from 'lucide-react';
import type { Command } from '../../shared/commands.ts';
import { CommandButton } from '../layout/command-button.tsx';
import { setUi, useUi } from '../state/ui.ts';
import { useCommand } from '../state/use-command.ts';
import { Tip } from '../ui/button.tsx';
import { ModePicker, type ModeChoice } from './mode-picker.tsx';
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
  /** Absent where there is one picture. */
  choice?: ModeChoice;
  outlines: boolean;
  draws: boolean;
}

export function Toolbar({ camera, choice, outlines, draws }: Props) {
  useCommand('actualSize', camera.actualSize);
  useCommand('pan', (event) => camera.panBy(...(PAN_STEPS[event?.key ?? ''] ?? [0, 0])));
  useCommand('pageDown', () => camera.turnPages(1));
  useCommand('pageUp', () => camera.turnPages(-1));
  useCommand('top', () => camera.scrollTo(0));
  useCommand('bottom', () => camera.scrollTo(Infinity));
  return (
    <div className="bar toolbar">
      {choice && <ModePicker {...choice} />}
      <span className="grow" />
      {outlines && <Toggle icon={Scan} command="outlines" flag="outlined" />}
      {draws && <Toggle icon={SquareDashedMousePointer} command="draw" flag="drawing" />}
      <span className="zoom-steps">
        <CommandButton icon={Minus} command="zoomOut" run={() => camera.zoomBy(1 / ZOOM_STEP)} />
      </span>
      <Tip command="actualSize">
        <button className="button quiet zoom" onClick={camera.actualSize}>
          {Math.round(camera.transform.k * 100)}%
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
  flag: 'outlined' | 'drawing';
}) {
  const on = useUi((ui) => ui[flag]);
  const toggle = () => setUi({ [flag]: !on, front: 'main' });
  return <CommandButton {...props} aria-pressed={on} run={toggle} />;
}
