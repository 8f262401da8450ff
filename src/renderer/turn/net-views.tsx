import { ChevronsLeftRight, Maximize2 } from 'lucide-react';
import { useState, type CSSProperties } from 'react';
import type { Size } from '../../shared/check.ts';
import { entryUrl } from '../../shared/desktop.ts';
import { forUser } from '../../shared/user-wording.ts';
import { nameNetView, type NetView, viewsOf } from '../../shared/views.ts';
import { openItem } from '../review/reading.ts';
import { IconButton } from '../ui/button.tsx';
import { Section } from '../ui/section.tsx';
import { verdictStatus } from '../ui/status.tsx';
import { inPercent } from '../viewer/geometry.ts';
import { layOutTile } from './tile-layout.ts';

/**
 * Each view that a turn changed, from before its first edit to after its last.
 * `told` names the entries whose reasons the page has given already.
 */
export const NetViews = ({ views, told }: { views: NetView[]; told: string[] }) => (
  <Section title="Before and after">
    <div className="net-views">
      {[...Map.groupBy(views, ({ view }) => view.route).values()].flat().map((net) => (
        <NetSlider key={net.view.key} {...net} told={isTold(net, told)} />
      ))}
    </div>
  </Section>
);

function NetSlider({ told, ...net }: NetView & { told: boolean }) {
  const { view, first, last } = net;
  const { key, after_size: after } = view;
  const name = nameNetView(net);
  const { icon: Icon, label, tone } = verdictStatus(view.verdict);
  const { before, defects, width, height, top, firstSplit, high } = layOutTile(net);
  const [split, setSplit] = useState(firstSplit);

  const place = (size: Size): CSSProperties => ({
    width: `${(100 * size.width) / width}%`,
    top: `${(-100 * top) / height}%`,
    // Until it has a height, a picture that begins far above its tile is never in sight to load.
    aspectRatio: size.width / size.height,
  });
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
          {defects.map((region, index) => (
            <div key={index} className="outline" data-kind="defect" style={inPercent(region)} />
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

/** A check's reason is that of its first view. */
const isTold = ({ view, last }: NetView, told: string[]): boolean =>
  told.includes(last.id) && forUser(viewsOf(last)[0]!) === view.reason;
