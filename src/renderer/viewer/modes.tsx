import { ChevronsLeftRight } from 'lucide-react';
import { ReactCompareSlider } from 'react-compare-slider';
import type { Size } from '../../shared/check.ts';
import { Caption } from './caption.tsx';
import { inPixels, isHandleHigh, isLong, visiblePart } from './geometry.ts';
import { Pane, place, Placed, type PaneProps } from './pane.tsx';
import { frameOf, isFinding, pictureOf } from './comparison.ts';

export interface ModeProps extends PaneProps {
  pane: Size;
  /** From 0 to 100: where the slider stands, or how much of the after picture the onion skin shows. */
  position: number;
  setPosition: (position: number) => void;
}

const LEAST_NAMED_PX = 56;

export const Single = (props: ModeProps) => (
  <Pane {...props} sides={['after']}>
    <Placed picture={props.comparison.after} transform={props.transform} />
  </Pane>
);

export function Slider(props: ModeProps) {
  const { comparison, transform, pane, position, setPosition } = props;
  const before = pictureOf(comparison, 'before');
  // The handle runs across what shows of the picture, not across the empty stage around it.
  const box = visiblePart(place(frameOf(comparison), transform), pane);
  const inBox = { x: transform.x - box.left, y: transform.y - box.top, k: transform.k };
  const stretches = comparison.outlines.filter(isFinding).map(({ region, side }) => {
    const { top, height } = inPixels(region, place(pictureOf(comparison, side), inBox));
    return { y: (inBox.y + top) / box.height, h: height / box.height };
  });
  // On a long page it would jump about as changes scroll past.
  const high = !isLong(frameOf(comparison)) && isHandleHigh(stretches);
  return (
    <Pane {...props}>
      <div className="slider" style={box}>
        <ReactCompareSlider
          onlyHandleDraggable
          transition="0s"
          defaultPosition={position}
          onPositionChange={setPosition}
          itemOne={<Placed picture={before} transform={inBox} />}
          itemTwo={<Placed picture={comparison.after} transform={inBox} />}
          handle={
            <div className="handle" data-high={high}>
              <span>
                <ChevronsLeftRight />
              </span>
            </div>
          }
        />
      </div>
      {/* It would name the after, where next to nothing of the before shows. */}
      {(position * box.width) / 100 >= LEAST_NAMED_PX && (
        <Caption of={box} pane={pane}>
          {before.label}
        </Caption>
      )}
      <Caption of={box} pane={pane} side="right">
        {comparison.after.label}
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
  const { comparison, transform, position, setPosition } = props;
  const before = pictureOf(comparison, 'before');
  return (
    <>
      <Pane {...props}>
        <Placed picture={before} transform={transform} />
        <div className="layer" style={{ opacity: position / 100 }}>
          <Placed picture={comparison.after} transform={transform} />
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
        {comparison.after.label}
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

function Side({ comparison, transform, pane, side }: ModeProps & { side: 'before' | 'after' }) {
  const picture = pictureOf(comparison, side);
  return (
    <>
      <Placed picture={picture} transform={transform} />
      <Caption of={place(picture, transform)} pane={pane}>
        {picture.label}
      </Caption>
    </>
  );
}
