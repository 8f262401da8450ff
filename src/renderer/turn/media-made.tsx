import { entryUrl } from '../../shared/desktop.ts';
import { baseName } from '../../shared/file-names.ts';
import type { MediaEntry } from '../../shared/history.ts';
import { openItem } from '../review/reading.ts';
import { Section } from '../ui/section.tsx';
import { statusOf } from '../ui/status.tsx';

/** The latest render of each file that a turn made. */
export const MediaMade = ({ media }: { media: MediaEntry[] }) => (
  <Section title="Media">
    <div className="media-made">
      {media.map((entry) => {
        const { icon: Icon, label, tone } = statusOf(entry);
        const { path, sheet_png } = entry.measurement;
        return (
          <button
            key={entry.id}
            className="tile"
            data-tone={tone}
            onClick={() => openItem(entry.id)}
          >
            <span className="tile-title">
              <Icon className="toned" />
              <strong className="grow clip">{baseName(path)}</strong>
              <span className="muted">{label}</span>
            </span>
            {sheet_png && (
              <img src={entryUrl(entry.id, 'sheet')} alt="" loading="lazy" draggable={false} />
            )}
          </button>
        );
      })}
    </div>
  </Section>
);
