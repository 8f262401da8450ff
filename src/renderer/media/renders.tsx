import { baseName } from '../../shared/file-names.ts';
import type { MediaEntry } from '../../shared/history.ts';
import { latestRenders } from '../../shared/outcome.ts';
import { useAnswer } from '../state/api.ts';
import { useCommand } from '../state/use-command.ts';
import { Section } from '../ui/section.tsx';
import { formatMoment } from '../ui/format.ts';
import { statusOf } from '../ui/status.tsx';

interface Props {
  entry: MediaEntry;
  compared: MediaEntry | undefined;
  onCompare: (other: MediaEntry | undefined) => void;
}

/** Other files of the same kind are listed too, since a new render is often given a new name. */
const MOST_OTHER_FILES = 5;

/** The other versions of the same file. Picking one compares it with this one. */
export function Renders({ entry, compared, onCompare }: Props) {
  const { path, kind } = entry.measurement;
  const same = useAnswer('history.list', { subject: path, limit: 20 }).data?.entries ?? [];
  const near = useAnswer('history.list', { session: entry.session, kinds: ['media'], limit: 30 });
  const siblings = latestRenders(near.data?.entries.toReversed() ?? [])
    .filter(({ measurement }) => measurement.kind === kind && measurement.path !== path)
    .slice(-MOST_OTHER_FILES)
    .reverse();
  const others = [...same.filter((it) => it.kind === 'media'), ...siblings].filter(
    ({ id, measurement }) =>
      id !== entry.id && measurement.sheet_png && entry.measurement.sheet_png,
  );
  const previous = others.find(({ created_at }) => created_at < entry.created_at) ?? others.at(-1);
  useCommand('compareWith', () => onCompare(compared ? undefined : previous));
  if (others.length === 0) return null;

  return (
    <Section title="Compare with another render">
      <ul className="items">
        {others.map((other) => {
          const { icon: Icon, label, tone } = statusOf(other);
          const picked = other.id === compared?.id;
          return (
            <li key={other.id} data-tone={tone}>
              <button
                className="item"
                data-seeks
                aria-pressed={picked}
                onClick={() => onCompare(picked ? undefined : other)}
              >
                <Icon className="toned" />
                <span className="grow">
                  {other.measurement.path === path
                    ? formatMoment(other.created_at)
                    : baseName(other.measurement.path)}
                </span>
                <span className="muted">{label}</span>
              </button>
            </li>
          );
        })}
      </ul>
    </Section>
  );
}
