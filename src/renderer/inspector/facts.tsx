import { relativePath } from '../../shared/file-names.ts';
import { Section } from '../ui/section.tsx';
import { usePage } from '../work/work.ts';

/** A name and its value. One with no value is left out. */
export type Fact = [string, string | false | null | undefined];

export function Facts({ own }: { own: Fact[] }) {
  const { turn, moment, project, hasAgent } = usePage();
  const files = moment?.files.map((file) => relativePath(file, project)) ?? [];
  const common: Fact[] = [
    [files.length === 1 ? 'File' : 'Files', files.join('\n')],
    ['Project', project],
    ['Session', hasAgent && (turn ?? moment)?.session],
  ];
  return (
    <Section title="Details" folded>
      <dl className="facts">
        {[...own, ...common]
          .filter(([, value]) => value)
          .map(([name, value]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd className="selectable">{value}</dd>
            </div>
          ))}
      </dl>
    </Section>
  );
}
