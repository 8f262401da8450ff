import type { ReactNode } from 'react';
import { hasAgent } from '../history/session.ts';
import { relativePath } from '../ui/format.ts';
import { Answer } from './answer.tsx';
import type { Details } from './entry-view.tsx';
import { Section } from './section.tsx';
import { Sent } from './sent.tsx';
import { Story } from './story.tsx';

/** The panel beside the picture: what its kind has to say, then what every entry has. */
export function Inspector({
  details,
  facts = [],
  children,
}: {
  details: Details;
  facts?: Fact[];
  children?: ReactNode;
}) {
  const { entry, story, feedback } = details;
  const files = entry.files.map((file) => relativePath(file, entry.project)).join('\n');
  const common: Fact[] = [
    [entry.files.length === 1 ? 'File' : 'Files', files],
    ['Project', entry.project],
    ['Session', hasAgent(entry) && entry.session],
  ];
  return (
    <aside className="inspector" aria-label="Details">
      <div className="sections" tabIndex={0}>
        {children}
        {feedback.length > 0 && <Sent feedback={feedback} />}
        {hasAgent(entry) && story.length > 0 && <Story story={story} current={entry.id} />}
        <Section title="Details">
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
      <Answer entry={entry} />
    </aside>
  );
}

/** A name and its value. One with no value is left out. */
export type Fact = [string, string | false | null | undefined];
