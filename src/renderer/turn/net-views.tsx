import { ChevronsLeftRight, Maximize2 } from 'lucide-react';
import { useState, type CSSProperties } from 'react';
import type { Size } from '../../shared/check.ts';
import { entryUrl } from '../../shared/desktop.ts';
import { isFault } from '../../shared/verdicts.ts';
import { nameView, type NetView } from '../../shared/views.ts';
import { openItem } from '../review/reading.ts';
import { IconButton } from '../ui/button.tsx';
import { Section } from '../ui/section.tsx';
import { verdictStatus } from '../ui/status.tsx';
import { inPercent, isHandleHigh, largest } from '../viewer/geometry.ts';

/** The tallest part of a page that is shown, in widths: a phone's screen, or a desktop's. */
const tallest = (width: number, isPhone: boolean) => width * (isPhone ? 2.2 : 0.7);

/** In hundredths of the width: room for half the slider's handle. */
const CLEARANCE = 4;

/**
 * Each view that a turn changed, from before its first edit to after its last.
 * `told` is what the page has said already.
 */
export const NetViews = ({ views, told }: { views: NetView[]; told: string }) => (
  <Section title="Before and after">
    <div className="net-views">
      {[...Map.groupBy(views, ({ view }) => view.route).values()].flat().map((net) => (
        <NetSlider key={net.view.key} {...net} told={told.includes(net.view.reason)} />
      ))}
    </div>
  </Section>
);

function NetSlider({ view, first, last, told }: NetView & { told: boolean }) {
  const { key, before_png, before_size, after_size: after, verdict, changes } = view;
  const before = before_png ? before_size : null;
  const name = nameView(view) || (last.check.target?.name ?? 'The screen');
  const { icon: Icon, label, tone } = verdictStatus(verdict);
  const defects = last.check.defects?.filter((one) => one.view === key && one.new && one.region);
  const defect = defects?.[0];
  const main = largest(changes);
  const interest = defect?.region ?? main?.region;

  const width = Math.max(after.width, before?.width ?? 0);
  const whole = Math.max(after.height, before?.height ?? 0);
  const isPhone =
    last.check.target?.platform !== 'web' ? whole > width : (view.viewport ?? after).width < 600;
  const height = Math.min(whole, tallest(width, isPhone));
  const middle = interest
    ? interest.y * after.height + Math.min(interest.h * after.height, height / 2) / 2
    : 0;
  const top = middle < height * 0.8 ? 0 : Math.min(middle - height / 2, whole - height);
  const place = (size: Size): CSSProperties => ({
    width: `${(100 * size.width) / width}%`,
    top: `${(-100 * top) / height}%`,
    // Until it has a height, a picture that begins far above its tile is never in sight to load.
    aspectRatio: size.width / size.height,
  });

  const edge = (share: number) => (100 * share * after.width) / width;
  const across = interest ? edge(interest.x + interest.w / 2) : 50;
  const clear =
    interest && (defect || !isFault(verdict)) ? Math.max(edge(interest.x) - CLEARANCE, 0) : 0;
  // It starts across the largest change, but left of a fault or of words, which are to be seen whole.
  const [split, setSplit] = useState(
    Math.round(isFault(verdict) || main?.kind === 'text' ? clear : across),
  );
  const high = isHandleHigh(
    (defect?.region ? [defect.region] : changes.map(({ region }) => region)).map(({ y, h }) => ({
      y: (y * after.height - top) / height,
      h: (h * after.height) / height,
    })),
  );
  const style = {
    aspectRatio: `${width} / ${height}`,
    '--split': `${split}%`,
    '--inwards': 1 - split / 50,
  } as CSSProperties;
  return (
    <figure
      className="tile"
      data-tone={tone}
      style={{ '--aspect': width / height } as CSSProperties}
    >
      <div className="tile-title">
        <Icon className="toned" role="img" aria-label={label} />
        <strong className="grow clip" title={name}>
          {name}
        </strong>
        <IconButton
          icon={Maximize2}
          label={`Open ${name}`}
          onClick={() => openItem(last.id, key)}
        />
      </div>
      <div className="wipe" style={style}>
        <img
          src={entryUrl(last.id, 'after', key)}
          alt={`${name}, after`}
          loading="lazy"
          style={place(after)}
        />
        <div className="outlines" style={place(after)}>
          {defects?.map(({ region }, index) => (
            <div key={index} className="outline" data-kind="defect" style={inPercent(region!)} />
          ))}
        </div>
        {before && (
          <>
            <div className="layer">
              <img
                src={entryUrl(first.id, 'before', key)}
                alt={`${name}, before`}
                loading="lazy"
                style={place(before)}
              />
            </div>
            <span className="caption">Before</span>
            <span className="caption">After</span>
            <input
              type="range"
              aria-label={`Before and after of ${name}`}
              aria-valuetext={`${split}% before`}
              value={split}
              onChange={({ target }) => setSplit(target.valueAsNumber)}
            />
            <div className="handle" data-high={high}>
              <span>
                <ChevronsLeftRight />
              </span>
            </div>
          </>
        )}
      </div>
      {!told && (
        <figcaption>
          <span className="selectable" title={view.reason}>
            {view.reason}
          </span>
        </figcaption>
      )}
    </figure>
  );
}
