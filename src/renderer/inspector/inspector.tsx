import { ArrowRight, CornerLeftUp, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import { relativePath } from '../../shared/file-names.ts';
import { Splitter } from '../layout/splitter.tsx';
import { Composer } from '../comments/composer.tsx';
import { Sent } from '../comments/sent.tsx';
import { hasAgent, makerOf } from '../review/maker.ts';
import { openItem } from '../review/reading.ts';
import { Tip } from '../ui/button.tsx';
import { Section } from '../ui/section.tsx';
import type { Details, Fact } from './details.ts';
import './inspector.css';
import { Story } from './story.tsx';

interface Props {
  details: Details;
  facts?: Fact[];
  children?: ReactNode;
}

/** The panel beside the picture: what its kind has to say, then what every entry has. */
export function Inspector({ details, facts = [], children }: Props) {
  const { entry, story, feedback, turn } = details;
  const files = entry.files.map((file) => relativePath(file, entry.project)).join('\n');
  const common: Fact[] = [
    [entry.files.length === 1 ? 'File' : 'Files', files],
    ['Project', entry.project],
    ['Agent', hasAgent(entry) && makerOf(entry)],
    ['Session', hasAgent(entry) && entry.session],
  ];
  return (
    <aside className="inspector" aria-label="Details">
      <div className="sections" tabIndex={0}>
        {turn && (
          <Tip command="openTurn">
            <button className="related" onClick={() => openItem(turn.id)}>
              <CornerLeftUp />
              <span className="grow clip">{turn.prompt?.split('\n')[0] ?? 'The whole turn'}</span>
            </button>
          </Tip>
        )}
        {entry.mended && <Mended by={entry.mended.by} />}
        {children}
        <Sent feedback={feedback} />
        {hasAgent(entry) && story.length > 0 && (
          <Story title="This turn" story={story} current={entry.id} />
        )}
        <Section title="Details" folded>
          <dl className="facts">
            {[...facts, ...common]
              .filter(([, value]) => value)
              .map(([name, value]) => (
                <div key={name}>
                  <dt>{name}</dt>
                  <dd className="selectable">{value}</dd>
                </div>
              ))}
          </dl>
        </Section>
      </div>
      <Composer
        id={entry.id}
        sends={hasAgent(entry)}
        ignoreIn={entry.kind === 'check' ? entry.project : null}
      />
      <Splitter pane="details" />
    </aside>
  );
}

const Mended = ({ by }: { by: string | null }) =>
  by ? (
    <button className="related mended" onClick={() => openItem(by)}>
      <Wrench />
      <span className="grow">Mended since. See the fix</span>
      <ArrowRight />
    </button>
  ) : (
    <p className="related mended">
      <Wrench /> Mended since
    </p>
  );
