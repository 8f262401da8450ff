import { MonitorOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { filesOfTurn } from '../../shared/outcome.ts';
import { Code } from '../code/code.tsx';
import { Composer } from '../comments/composer.tsx';
import { Sent } from '../comments/sent.tsx';
import { Splitter } from '../layout/splitter.tsx';
import { Empty } from '../ui/states.tsx';
import { usePage } from '../work/work.ts';
import { Facts, type Fact } from './facts.tsx';
import './frame.css';
import './inspector.css';
import { NotSeen } from './not-seen.tsx';
import { Outcome } from './outcome.tsx';
import { PartStrip } from './part-strip.tsx';
import { Story } from './story.tsx';
import { Words } from './words.tsx';

interface Props {
  /** The picture or the player. */
  stage?: ReactNode;
  facts?: Fact[];
  /** What there is to say of it. */
  children?: ReactNode;
}

/** All that surrounds a picture: the other views above, the diff below and the details beside it. */
export function Frame({ stage, facts = [], children }: Props) {
  const { turn, files, entries, story, hasAgent } = usePage();
  const edited = turn ? filesOfTurn(files, entries) : [];
  return (
    <div className="entry-body">
      <div className="stack">
        <PartStrip />
        {stage}
        {edited.length > 0 && <Code files={edited} alone={!stage} />}
        {!stage && edited.length === 0 && (
          <div className="blank-stage">
            <Empty icon={MonitorOff} title="There is no picture to show" />
          </div>
        )}
      </div>
      <aside className="inspector" aria-label="Details">
        <div className="sections" tabIndex={0}>
          <Outcome />
          {children}
          <NotSeen />
          <Words />
          {hasAgent && story.length > 0 && <Story />}
          <Facts own={facts} />
        </div>
        <Sent />
        <Composer />
        <Splitter pane="details" />
      </aside>
    </div>
  );
}
