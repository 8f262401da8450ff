import { GitCompareArrows } from 'lucide-react';
import { useRef, useState } from 'react';
import type { Region } from '../../shared/check.ts';
import { entryUrl } from '../../shared/desktop.ts';
import type { CheckEntry } from '../../shared/history.ts';
import { setDraft, setUi, useUi } from '../app/state.ts';
import { useCommand } from '../app/use-command.ts';
import type { Details } from '../entry/entry-view.tsx';
import { Inspector, type Fact } from '../entry/inspector.tsx';
import { Quoted } from '../entry/quoted.tsx';
import { hasAgent } from '../history/session.ts';
import { Button } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';
import { formatShare } from '../ui/format.ts';
import { Empty } from '../ui/states.tsx';
import { statusOf } from '../ui/status.tsx';
import type { Mark } from '../viewer/scene.ts';
import type { ViewerHandle } from '../viewer/stage.tsx';
import { Viewer } from '../viewer/viewer.tsx';
import { ChangeList, changesOf, markOf } from './change-list.tsx';
import './check.css';
import { CompareShots } from './compare-shots.tsx';
import { IgnoredRegions, useIgnoredRegions } from './ignored-regions.tsx';

export function CheckView({ entry, details }: { entry: CheckEntry; details: Details }) {
  const { id, check, project } = entry;
  const viewer = useRef<ViewerHandle>(null);
  const [picked, setPicked] = useState<number>();
  const [comparing, setComparing] = useState(false);
  const drawn = useUi((ui) => ui.drafts[id]?.region);
  const ignored = useIgnoredRegions(project);
  const changes = changesOf(check);
  const hasShots = check.target !== null && check.after_png !== null && entry.source !== 'compare';
  useCommand('compareWith', () => setComparing(true), hasShots);

  const box = (kind: Mark['kind'], region?: Region | null): Mark[] =>
    region ? [{ kind, region, side: 'after' }] : [];
  const marks = [
    ...changes.map((change, index) => ({
      ...markOf(change),
      tag: `${index + 1}`,
      picked: index === picked,
    })),
    ...ignored.flatMap(({ region }) => box('ignored', region)),
    ...details.feedback.flatMap(({ region }) => box('drawn', region)),
    ...box('drawn', drawn),
  ];

  function pick(index: number) {
    setPicked(index);
    viewer.current?.zoomTo(marks[index]!);
  }

  function draw(region: Region) {
    setDraft(id, { region });
    setUi({ drawing: false });
  }

  return (
    <div className="entry-body">
      {check.after_png ? (
        <Viewer
          ref={viewer}
          before={check.before_png ? { url: entryUrl(id, 'before'), label: 'Before' } : undefined}
          after={{ url: entryUrl(id, 'after'), label: 'After' }}
          marks={marks}
          onDraw={project || hasAgent(entry) ? draw : undefined}
        />
      ) : (
        <div className="blank-stage">
          <Empty icon={statusOf(entry).icon} title="There was no screen to look at" />
        </div>
      )}
      <Inspector details={details} facts={factsOf(entry)}>
        <div className="lead">
          <p className="reason selectable">{check.reason}</p>
          {check.expected && (
            <Callout tone="plain">The agent expected no change: {check.expected}</Callout>
          )}
          {!check.settled && check.after_png && (
            <Callout tone="plain">The screen was still moving when it was captured.</Callout>
          )}
          {check.warnings.map((warning) => (
            <Callout key={warning} tone="warn">
              {warning}
            </Callout>
          ))}
          {hasShots && (
            <div className="buttons">
              <Button
                icon={GitCompareArrows}
                command="compareWith"
                onClick={() => setComparing(true)}
              >
                Compare other shots
              </Button>
            </div>
          )}
        </div>
        {check.error_text && <Quoted title="Error" text={check.error_text} />}
        {changes.length > 0 && <ChangeList changes={changes} picked={picked} onPick={pick} />}
        {ignored.length > 0 && <IgnoredRegions regions={ignored} />}
      </Inspector>
      {comparing && <CompareShots entry={entry} onClose={() => setComparing(false)} />}
    </div>
  );
}

const SOURCES = {
  agent: 'The agent',
  finish: 'Glance, at the finish',
  manual: 'You',
  compare: 'You',
};

function factsOf({ check, source, before_size: before, after_size: after }: CheckEntry): Fact[] {
  const sizes = [before, after].flatMap((size) => (size ? `${size.width} × ${size.height}` : []));
  return [
    [
      'Target',
      check.target && [...new Set([check.target.name, check.target.device_id])].join('\n'),
    ],
    ['Size', [...new Set(sizes)].join(' → ')],
    ['Changed', before && `${formatShare(check.changed_ratio)} of pixels`],
    ['Asked by', SOURCES[source]],
  ];
}
