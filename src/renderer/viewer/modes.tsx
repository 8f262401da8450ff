import { ChevronsLeftRight } from 'lucide-react';
import { ReactCompareSlider } from 'react-compare-slider';
import type { Size } from '../../shared/check.ts';
import { visiblePart } from './geometry.ts';
import { Pane, place, Shot, type PaneProps } from './pane.tsx';
import { frameOf, pictureOf } from './scene.ts';

interface Props extends PaneProps {
  pane: Size;
  /** From 0 to 100: where the slider stands, or how much of the after picture the onion skin shows. */
  position: number;
  setPosition: (position: number) => void;
}

export const Single = (props: Props) => (
  <Pane {...props}>
    <Shot picture={props.scene.after} view={props.view} />
  </Pane>
);

export function Slider(props: Props) {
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
      <span className="caption">{before.label}</span>
      <span className="caption end">{scene.after.label}</span>
    </Pane>
  );
}

export const SideBySide = (props: Props) =>
  (['before', 'after'] as const).map((side) => (
    <Pane key={side} {...props} sides={[side]}>
      <Shot picture={pictureOf(props.scene, side)} view={props.view} />
      <span className="caption">{pictureOf(props.scene, side).label}</span>
    </Pane>
  ));

// Paints any difference in one colour, with an opacity that a few levels of grey already saturate.
const HIGHLIGHT = '0 0 0 0 0.93  0 0 0 0 0.1  0 0 0 0 0.52  14 14 14 0 -0.06';

export function Difference(props: Props) {
  const { scene, view } = props;
  return (
    <Pane {...props}>
      <svg className="layer" aria-hidden>
        <filter id="highlight" colorInterpolationFilters="sRGB">
          <feColorMatrix values={HIGHLIGHT} />
        </filter>
      </svg>
      <div className="layer faded">
        <Shot picture={scene.after} view={view} />
      </div>
      <div className="layer difference" aria-hidden>
        <Shot picture={pictureOf(scene, 'before')} view={view} />
        <Shot picture={scene.after} view={view} />
      </div>
      <span className="caption">Differing pixels in pink</span>
    </Pane>
  );
}

export function Onion(props: Props) {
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

export const Blink = (props: Props) => (
  <Pane {...props}>
    {(['before', 'after'] as const).map((side) => (
      <div key={side} className={`layer blink ${side}`}>
        <Shot picture={pictureOf(props.scene, side)} view={props.view} />
        <span className="caption">{pictureOf(props.scene, side).label}</span>
      </div>
    ))}
  </Pane>
);
