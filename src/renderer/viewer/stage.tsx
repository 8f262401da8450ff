import { useImperativeHandle, useRef, useState, type Ref } from 'react';
import type { Region } from '../../shared/check.ts';
import { useUi } from '../app/state.ts';
import { useCommand } from '../app/use-command.ts';
import { Difference } from './difference.tsx';
import { inPixels, splitStage, visiblePart, type Rect } from './geometry.ts';
import { Blink, Onion, SideBySide, Single, Slider } from './modes.tsx';
import { place } from './pane.tsx';
import { frameOf, pictureOf, type Mark, type Scene } from './scene.ts';
import { Toolbar } from './toolbar.tsx';
import { useCamera, type Camera } from './use-camera.ts';
import { useSize } from './use-size.ts';

export interface ViewerHandle {
  zoomTo(mark: Mark): void;
}

interface Props {
  scene: Scene;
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
};
const SLIDE_STEP = 5;

export function Stage({ scene, onDraw, ref }: Props) {
  const element = useRef<HTMLDivElement>(null);
  const size = useSize(element);
  const chosen = useUi((ui) => ui.mode);
  const drawing = useUi((ui) => ui.drawing);
  const [slid, setSlid] = useState<number>();
  const [mix, setMix] = useState(50);
  const mode = scene.before && chosen;
  const frame = frameOf(scene);
  const { pane, stacked } =
    mode === 'sideBySide' ? splitStage(frame, size) : { pane: size, stacked: false };

  const rectOf = ({ region, side }: Mark) => inPixels(region, pictureOf(scene, side));
  const change = scene.marks.find(({ kind }) => kind !== 'drawn' && kind !== 'ignored');
  const camera = useCamera(element, frame, pane, change && rectOf(change));

  // Until it is moved, the slider stands across the first change, and so shows both sides of it.
  function across({ left, width }: Rect, view: Camera['view']): number {
    const box = visiblePart(place(frame, view), pane);
    return clamp(Math.round((100 * (view.applyX(left + width / 2) - box.left)) / box.width));
  }
  const slider = slid ?? (change && size.width > 0 ? across(rectOf(change), camera.view) : 50);
  const [position, setPosition] = mode === 'onion' ? [mix, setMix] : [slider, setSlid];
  useImperativeHandle(ref, () => ({
    zoomTo: (mark) => setSlid(across(rectOf(mark), camera.show(rectOf(mark)))),
  }));

  const slides = mode === 'slider' || mode === 'onion';
  useCommand('slideLeft', () => setPosition(clamp(position - SLIDE_STEP)), slides);
  useCommand('slideRight', () => setPosition(clamp(position + SLIDE_STEP)), slides);

  const Mode = mode ? MODES[mode] : Single;
  return (
    <section className="viewer" aria-label="Picture">
      <Toolbar
        camera={camera}
        compares={mode !== undefined}
        outlines={change !== undefined}
        draws={onDraw !== undefined}
      />
      <div ref={element} className="stage" data-mode={mode} data-stacked={stacked}>
        {size.width > 0 && (
          <Mode
            scene={scene}
            view={camera.view}
            pane={pane}
            position={position}
            setPosition={setPosition}
            onDraw={drawing ? onDraw : undefined}
          />
        )}
      </div>
    </section>
  );
}

const clamp = (percent: number) => Math.min(Math.max(percent, 0), 100);
