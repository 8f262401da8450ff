import { useEffect, useEffectEvent, useRef, useState } from 'react';
import type { Region } from '../../shared/check.ts';
import { clamp } from '../../shared/numbers.ts';
import { useUi } from '../state/ui.ts';
import { useCommand } from '../state/use-command.ts';
import { Difference } from './difference.tsx';
import { inPixels, isLong, splitStage, visiblePart } from './geometry.ts';
import { Minimap } from './minimap.tsx';
import type { ModeChoice } from './mode-picker.tsx';
import { Blink, Onion, SideBySide, Single, Slider } from './modes.tsx';
import { place } from './pane.tsx';
import { frameOf, isFinding, pictureOf, type Outline, type Comparison } from './comparison.ts';
import { Toolbar } from './toolbar.tsx';
import { useCamera, type Camera } from './use-camera.ts';
import { useSize } from '../ui/use-size.ts';

interface Props {
  comparison: Comparison;
  choice: ModeChoice;
  /** Gets a box that the user drew, as fractions of the after picture. */
  onDraw?: (region: Region) => void;
  /** Whenever this is another object, the stage zooms to the outline that is picked. */
  pick?: object;
}

const MODES = {
  slider: Slider,
  sideBySide: SideBySide,
  difference: Difference,
  onion: Onion,
  blink: Blink,
  after: Single,
};
const SLIDE_STEP = 5;
/** Room for a box's number and half the slider's handle. */
const CLEARANCE_PX = 44;
/** Room for half the handle, so that it is whole at the picture's edge. */
const EDGE_PX = 16;

export function Stage({ comparison: given, choice, onDraw, pick }: Props) {
  // Alone, the after picture is not framed by a before of another size.
  const comparison = choice.mode === 'after' ? { ...given, before: undefined } : given;
  const element = useRef<HTMLDivElement>(null);
  const size = useSize(element);
  const drawing = useUi((ui) => ui.drawing);
  const [slid, setSlid] = useState<number>();
  const [mix, setMix] = useState(50);
  const mode = given.before && choice.mode;
  const frame = frameOf(comparison);
  const { pane, stacked } =
    mode === 'sideBySide' ? splitStage(frame, size) : { pane: size, stacked: false };

  const rectOf = ({ region, side }: Outline) => inPixels(region, pictureOf(comparison, side));
  const findings = comparison.outlines.filter(isFinding);
  const [change] = findings;
  const camera = useCamera(element, frame, pane, change && rectOf(change));

  /** The after lies to the right of the slider, so that keeps to the left of what is to be seen. */
  function positionBeside(outlines: Outline[], transform: Camera['transform']): number {
    const box = visiblePart(place(frame, transform), pane);
    const lefts = outlines.map((outline) => transform.applyX(rectOf(outline).left) - box.left);
    const left = lefts.length > 0 ? Math.min(...lefts) - CLEARANCE_PX : 0;
    return onTrack(Math.round((100 * Math.max(left, EDGE_PX)) / box.width));
  }
  const isLaidOut = size.width > 0;
  const slider = slid ?? (isLaidOut ? positionBeside(findings, camera.transform) : 0);
  const [position, setPosition] = mode === 'onion' ? [mix, setMix] : [slider, setSlid];

  const zoomToPicked = useEffectEvent(() => {
    const picked = findings.find((outline) => outline.picked);
    if (picked) setSlid(positionBeside([picked], camera.show(rectOf(picked))));
  });
  // eslint-disable-next-line react-hooks/set-state-in-effect -- the slider follows the camera
  useEffect(() => void (pick && isLaidOut && zoomToPicked()), [pick, isLaidOut]);

  const slides = mode === 'slider' || mode === 'onion';
  useCommand('slideLeft', () => setPosition(onTrack(position - SLIDE_STEP)), slides);
  useCommand('slideRight', () => setPosition(onTrack(position + SLIDE_STEP)), slides);

  const Mode = mode ? MODES[mode] : Single;
  return (
    <>
      <Toolbar
        camera={camera}
        choice={mode && choice}
        outlines={change !== undefined}
        draws={onDraw !== undefined}
      />
      <div className="stage-row">
        <div ref={element} className="stage" data-mode={mode} data-stacked={stacked}>
          {size.width > 0 && (
            <Mode
              comparison={comparison}
              transform={camera.transform}
              pane={pane}
              position={position}
              setPosition={setPosition}
              onDraw={drawing ? onDraw : undefined}
            />
          )}
        </div>
        {isLong(frame) && <Minimap comparison={comparison} camera={camera} pane={pane} />}
      </div>
    </>
  );
}

const onTrack = (percent: number) => clamp(percent, 0, 100);
