import type { MediaEntry } from '../../shared/history.ts';
import { useAnswer } from '../app/api.ts';
import { useCommand } from '../app/use-command.ts';
import { Section } from '../entry/section.tsx';
import { formatMoment } from '../ui/format.ts';
import { statusOf } from '../ui/status.tsx';

interface Props {
  entry: MediaEntry;
  compared: MediaEntry | undefined;
  onCompare: (other: MediaEntry | undefined) => void;
}

/** The other versions of the same file. Picking one compares it with this one. */
export function Renders({ entry, compared, onCompare }: Props) {
  const { data } = useAnswer('history.list', { subject: entry.measurement.path, limit: 20 });
  const others =
    data?.entries.filter((it) => it.kind === 'media').filter(({ id }) => id !== entry.id) ?? [];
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
                aria-pressed={picked}
                onClick={() => onCompare(picked ? undefined : other)}
              >
                <Icon className="toned" />
                <time className="grow">{formatMoment(other.created_at)}</time>
                <span className="muted">{label}</span>
              </button>
            </li>
          );
        })}
      </ul>
    </Section>
  );
}
