import { useImperativeHandle, useRef, useState, type Ref } from 'react';
import type { Region } from '../../shared/check.ts';
import { useUi } from '../state/ui.ts';
import { useCommand } from '../state/use-command.ts';
import { Difference } from './difference.tsx';
import {
  clamp,
  inPixels,
  isLong,
  largest,
  type Rect,
  splitStage,
  visiblePart,
} from './geometry.ts';
import { Minimap } from './minimap.tsx';
import type { ModeChoice } from './mode-picker.tsx';
import { Blink, Onion, SideBySide, Single, Slider } from './modes.tsx';
import { place } from './pane.tsx';
import { frameOf, isFinding, pictureOf, type Outline, type Comparison } from './comparison.ts';
import { Toolbar } from './toolbar.tsx';
import { useCamera, type Camera } from './use-camera.ts';
import { useSize } from '../ui/use-size.ts';

export interface ViewerHandle {
  zoomTo(outline: Outline): void;
}

interface Props {
  comparison: Comparison;
  choice: ModeChoice;
  /** Gets a box that the user drew, as fractions of the after picture. */
  onDraw?: (region: Region) => void;
  ref?: Ref<ViewerHandle>;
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

export function Stage({ comparison: given, choice, onDraw, ref }: Props) {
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
  const [first] = findings;
  const change = first?.kind === 'defect' || isLong(frame) ? first : largest(findings);
  const camera = useCamera(element, frame, pane, change && rectOf(change));

  // Until it is moved, the slider stands across a change, and so shows both sides of it.
  function positionAcross({ left, width }: Rect, transform: Camera['transform']): number {
    const box = visiblePart(place(frame, transform), pane);
    return onTrack(Math.round((100 * (transform.applyX(left + width / 2) - box.left)) / box.width));
  }
  // The slider keeps to the left of a defect or of words, which cannot be read in halves.
  const positionFor = (outline: Outline, transform: Camera['transform']) => {
    const rect = rectOf(outline);
    const beside = { ...rect, left: rect.left - CLEARANCE_PX / transform.k, width: 0 };
    return positionAcross(['defect', 'text'].includes(outline.kind) ? beside : rect, transform);
  };
  const slider = slid ?? (change && size.width > 0 ? positionFor(change, camera.transform) : 50);
  const [position, setPosition] = mode === 'onion' ? [mix, setMix] : [slider, setSlid];
  useImperativeHandle(ref, () => ({
    zoomTo: (outline) => setSlid(positionFor(outline, camera.show(rectOf(outline)))),
  }));

  const slides = mode === 'slider' || mode === 'onion';
  useCommand('slideLeft', () => setPosition(onTrack(position - SLIDE_STEP)), slides);
  useCommand('slideRight', () => setPosition(onTrack(position + SLIDE_STEP)), slides);

  const Mode = mode ? MODES[mode] : Single;
  return (
    <section className="viewer" aria-label="Picture">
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
    </section>
  );
}

const onTrack = (percent: number) => clamp(percent, 0, 100);
