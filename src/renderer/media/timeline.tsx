import { scaleLinear } from 'd3-scale';
import { area } from 'd3-shape';
import { TriangleAlert } from 'lucide-react';
import type { Measurement, Span } from '../../shared/measurement.ts';
import { formatPosition } from '../ui/format.ts';
import { placeIn, type Playback } from './playback.ts';

type Series = [number, number][];

const TRACKS = [
  { name: 'brightness', label: 'Brightness', range: [0, 255], unit: '' },
  { name: 'motion', label: 'Motion', range: [0, 8], unit: '' },
  { name: 'loudness', label: 'Loudness', range: [-70, 0], unit: ' LUFS' },
] as const;

interface Props {
  measurement: Measurement;
  /** Another render, drawn as a dashed line. */
  earlier?: Measurement;
  playback: Playback;
}

/** Brightness, motion and loudness over time, with the warnings where they happen. */
export function Timeline({ measurement, earlier, playback }: Props) {
  const { timeline, warnings, silences = [] } = measurement;
  const duration = Math.max(measurement.duration_s ?? 0, earlier?.duration_s ?? 0);
  const tracks = TRACKS.filter(({ name }) => timeline?.[name].length);
  if (!timeline || duration === 0 || tracks.length === 0) return null;

  const x = scaleLinear([0, duration], [0, 100]).clamp(true);
  const across = ({ start_s, end_s }: Span) => ({
    left: `${x(start_s)}%`,
    width: `${x(end_s) - x(start_s)}%`,
  });
  const placed = warnings.flatMap(({ text, span }) => (span ? { text, span } : []));

  function shape(series: Series, [low, high]: readonly [number, number]) {
    const top = series.reduce((most, [, value]) => Math.max(most, value), high);
    const y = scaleLinear([low, top], [100, 6]).clamp(true);
    return area()
      .x(([at]) => x(at))
      .y0(100)
      .y1(([, value]) => y(value));
  }

  return (
    <section className="timeline" aria-label="Timeline">
      <div className="track-names">
        {tracks.map(({ name, label, unit }) => (
          <p key={name}>
            {label}
            <strong>
              {valueAt(timeline[name], playback.at)}
              {unit}
            </strong>
          </p>
        ))}
      </div>
      <div className="tracks">
        {tracks.map(({ name, label, range }) => {
          const before = earlier?.timeline?.[name] ?? [];
          const draw = shape([...timeline[name], ...before], range);
          return (
            <div key={name} className="track" data-track={name}>
              {name === 'loudness' &&
                silences.map((span) => (
                  <span key={span.start_s} className="silence" style={across(span)} />
                ))}
              <svg
                viewBox="0 0 100 100"
                preserveAspectRatio="none"
                role="img"
                aria-label={`${label} over time`}
              >
                <path className="fill" d={draw(timeline[name]) ?? ''} />
                <path d={draw.lineY1()(timeline[name]) ?? ''} />
                <path className="earlier" d={draw.lineY1()(before) ?? ''} />
              </svg>
            </div>
          );
        })}
        {placed.map(({ span }, index) => (
          <span key={index} className="trouble" style={across(span)} />
        ))}
        <input
          type="range"
          aria-label="Position"
          aria-valuetext={formatPosition(playback.at)}
          max={duration}
          step="any"
          value={playback.at}
          onChange={({ target }) => playback.seek(target.valueAsNumber)}
        />
        {placed.map(({ text, span }, index) => (
          <button
            key={index}
            className="flag"
            data-seeks
            style={{ left: `min(${x(span.start_s)}%, 100% - 24px)` }}
            title={text}
            aria-label={text}
            onClick={() => playback.seek(placeIn(span, measurement))}
          >
            <TriangleAlert />
          </button>
        ))}
      </div>
      <div className="ticks" aria-hidden>
        {x.ticks(5).map((at) => (
          <time key={at} style={{ left: `${x(at)}%` }}>
            {formatPosition(at)}
          </time>
        ))}
      </div>
    </section>
  );
}

function valueAt(series: Series, seconds: number): number {
  const [, value = 0] = series.findLast(([at]) => at <= seconds) ?? series[0] ?? [];
  return Number(value.toFixed(Math.abs(value) < 10 ? 1 : 0));
}
