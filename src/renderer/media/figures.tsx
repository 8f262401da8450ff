import type { Measurement } from '../../shared/measurement.ts';
import { Section } from '../ui/section.tsx';
import { formatBytes, formatShare } from '../ui/format.ts';

const when = (value: number | undefined, format: (value: number) => string) =>
  value === undefined ? undefined : format(value);

const FIGURES: Record<string, (it: Measurement) => string | undefined> = {
  Length: (it) => when(it.duration_s, (seconds) => `${seconds.toFixed(1)} s`),
  Size: (it) => when(it.width, (width) => `${width} × ${it.height}`),
  Filled: (it) => when(it.filled, formatShare),
  Moving: (it) => when(it.motion, formatShare),
  Brightness: (it) => when(it.brightness, (grey) => `${Math.round(grey)}/255`),
  Loudness: (it) => when(it.lufs, (lufs) => `${lufs.toFixed(1)} LUFS`),
  Pages: (it) => when(it.pages, String),
  Warnings: (it) => (it.warnings.length > 0 ? `${it.warnings.length}` : undefined),
  'On disk': (it) => formatBytes(it.bytes),
};

/** The measurement's numbers, each beside the earlier render's where they differ. */
export function Figures({
  measurement,
  earlier,
}: {
  measurement: Measurement;
  earlier?: Measurement;
}) {
  return (
    <Section title={earlier ? 'Measured, earlier → later' : 'Measured'}>
      <dl className="facts">
        {Object.entries(FIGURES).map(([name, read]) => {
          const values = [...new Set([read(earlier ?? measurement), read(measurement)])];
          return (
            values.some(Boolean) && (
              <div key={name}>
                <dt>{name}</dt>
                <dd className="selectable">{values.map((value) => value ?? 'none').join(' → ')}</dd>
              </div>
            )
          );
        })}
      </dl>
    </Section>
  );
}
