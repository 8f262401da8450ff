import { ChevronsLeftRight } from 'lucide-react';
import { ReactCompareSlider } from 'react-compare-slider';
import type { Size } from '../../shared/check.ts';
import { Caption } from './caption.tsx';
import { visiblePart } from './geometry.ts';
import { Pane, place, Shot, type PaneProps } from './pane.tsx';
import { frameOf, pictureOf } from './scene.ts';

export interface ModeProps extends PaneProps {
  pane: Size;
  /** From 0 to 100: where the slider stands, or how much of the after picture the onion skin shows. */
  position: number;
  setPosition: (position: number) => void;
}

export const Single = (props: ModeProps) => (
  <Pane {...props}>
    <Shot picture={props.scene.after} view={props.view} />
  </Pane>
);

export function Slider(props: ModeProps) {
  const { scene, view, pane, position, setPosition } = props;
  const before = pictureOf(scene, 'before');
  // The handle runs across what shows of the picture, not across the empty stage around it.
  const box = visiblePart(place(frameOf(scene), view), pane);
  const inBox = { x: view.x - box.left, y: view.y - box.top, k: view.k };
  return (
    <Pane {...props}>
      <div className="slider" style={box}>
        <ReactCompareSlider
          onlyHandleDraggable
          transition="0s"
          defaultPosition={position}
          onPositionChange={setPosition}
          itemOne={<Shot picture={before} view={inBox} />}
          itemTwo={<Shot picture={scene.after} view={inBox} />}
          handle={
            <div className="handle">
              <span>
                <ChevronsLeftRight />
              </span>
            </div>
          }
        />
      </div>
      <Caption of={box} pane={pane}>
        {before.label}
      </Caption>
      <Caption of={box} pane={pane} side="right">
        {scene.after.label}
      </Caption>
    </Pane>
  );
}

export const SideBySide = (props: ModeProps) =>
  (['before', 'after'] as const).map((side) => (
    <Pane key={side} {...props} sides={[side]}>
      <Side {...props} side={side} />
    </Pane>
  ));

export function Onion(props: ModeProps) {
  const { scene, view, position, setPosition } = props;
  const before = pictureOf(scene, 'before');
  return (
    <>
      <Pane {...props}>
        <Shot picture={before} view={view} />
        <div className="layer" style={{ opacity: position / 100 }}>
          <Shot picture={scene.after} view={view} />
        </div>
      </Pane>
      <div className="mix">
        {before.label}
        <input
          type="range"
          aria-label="Opacity of the after picture"
          value={position}
          onChange={({ target }) => setPosition(target.valueAsNumber)}
        />
        {scene.after.label}
      </div>
    </>
  );
}

export const Blink = (props: ModeProps) => (
  <Pane {...props}>
    {(['before', 'after'] as const).map((side) => (
      <div key={side} className={`layer blink ${side}`}>
        <Side {...props} side={side} />
      </div>
    ))}
  </Pane>
);

function Side({ scene, view, pane, side }: ModeProps & { side: 'before' | 'after' }) {
  const picture = pictureOf(scene, side);
  return (
    <>
      <Shot picture={picture} view={view} />
      <Caption of={place(picture, view)} pane={pane}>
        {picture.label}
      </Caption>
    </>
  );
}
