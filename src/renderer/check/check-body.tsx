import { useRef, useState } from 'react';
import type { CheckedView } from '../../shared/check.ts';
import { entryUrl } from '../../shared/desktop.ts';
import type { CheckEntry } from '../../shared/history.ts';
import { viewsOf } from '../../shared/views.ts';
import { useUi } from '../state/ui.ts';
import { useCommand } from '../state/use-command.ts';
import { useMarks } from '../comments/marks.ts';
import type { Details } from '../inspector/details.ts';
import { Inspector } from '../inspector/inspector.tsx';
import { Quoted } from '../inspector/quoted.tsx';
import { hasAgent } from '../review/maker.ts';
import { Empty } from '../ui/states.tsx';
import { statusOf } from '../ui/status.tsx';
import type { Outline } from '../viewer/comparison.ts';
import { regionOn } from '../viewer/geometry.ts';
import type { ViewerHandle } from '../viewer/stage.tsx';
import { Viewer } from '../viewer/viewer.tsx';
import './check.css';
import { IgnoredRegions, useIgnoredRegions } from './ignored-regions.tsx';
import { factsOf, Summary } from './summary.tsx';
import { FindingList } from './finding-list.tsx';
import {
  defectsOf,
  inReadingOrder,
  isPlaced,
  outlinesOf,
  findingsOf,
  type ViewFinding,
} from './findings.ts';
import { ViewStrip } from './view-strip.tsx';

interface Props {
  entry: CheckEntry;
  details: Details;
}

export function CheckBody({ entry, details }: Props) {
  const wanted = useUi((ui) => ui.viewKey);
  const views = viewsOf(entry);
  const view = views.find(({ key }) => key === wanted) ?? views[0];
  if (view) return <ViewOfCheck entry={entry} details={details} views={views} view={view} />;
  return (
    <div className="entry-body">
      <div className="blank-stage">
        <Empty icon={statusOf(entry).icon} title="There was no screen to look at" />
      </div>
      <Inspector details={details} facts={factsOf(entry)}>
        <Summary entry={entry} />
        {entry.check.error_text && <Quoted title="Error" text={entry.check.error_text} />}
      </Inspector>
    </div>
  );
}

function ViewOfCheck({
  entry,
  details,
  views,
  view,
}: Props & { views: CheckedView[]; view: CheckedView }) {
  const { id, check, project } = entry;
  const decided = view === views[0];
  // The stand-in key of an old check means nothing to the app.
  const key = check.views && view.key;
  const viewer = useRef<ViewerHandle>(null);
  const [pick, setPick] = useState<{ view: string; tag: string }>();
  const findings = findingsOf(check, view, decided);
  const picked = findings.find(({ tag }) => pick?.view === view.key && pick.tag === tag);
  const ignored = useIgnoredRegions(project).filter((one) => !one.view || one.view === key);
  const marks = useMarks(id, details.feedback, (mark) => (mark.view ? mark.view === key : decided));
  const draws = project !== null || hasAgent(entry);

  function pickFinding(finding: ViewFinding | undefined) {
    if (!finding) return;
    setPick({ view: view.key, tag: finding.tag });
    if (isPlaced(finding)) viewer.current?.zoomTo(finding);
  }
  function step(by: 1 | -1) {
    const order = inReadingOrder(findings, view);
    const from = picked ? order.indexOf(picked) : Math.min(-by, 0);
    pickFinding(order.at((from + by) % order.length));
  }
  function commentOnPicked() {
    if (!picked || !isPlaced(picked)) return;
    // A mark lies on the after picture, which may be shorter than the before.
    const size = view[`${picked.side}_size`] ?? view.after_size;
    const { x, y, w, h } = regionOn(view.after_size, picked.region, size);
    const [left, top] = [Math.min(x, 1), Math.min(y, 1)];
    const region = { x: left, y: top, w: Math.min(w, 1 - left), h: Math.min(h, 1 - top) };
    marks.add({ region, view: key });
  }
  useCommand('nextChange', () => step(1));
  useCommand('previousChange', () => step(-1));
  useCommand('mark', commentOnPicked, draws);

  const outlines: Outline[] = [
    ...findings.flatMap((finding) => outlinesOf(finding, finding === picked)),
    ...ignored.map(({ region }): Outline => ({ kind: 'ignored', region, side: 'after' })),
    ...marks.outlines,
  ];
  return (
    <div className="entry-body">
      <div className="stack">
        {views.length > 1 && <ViewStrip views={views} shown={view} />}
        <Viewer
          key={view.key}
          ref={viewer}
          before={
            view.before_png ? { url: entryUrl(id, 'before', view.key), label: 'Before' } : undefined
          }
          after={{ url: entryUrl(id, 'after', view.key), label: 'After' }}
          outlines={outlines}
          opensOnAfter={view.verdict === 'ERROR_SCREEN'}
          onDraw={draws ? (region) => marks.add({ region, view: key }) : undefined}
        />
      </div>
      <Inspector details={details} facts={factsOf(entry, view)}>
        <Summary entry={entry} view={view} decided={decided} />
        {decided && check.error_text && <Quoted title="Error" text={check.error_text} />}
        <FindingList
          {...{ id, view, findings, picked }}
          defects={defectsOf(check, view)}
          onPick={pickFinding}
          onComment={draws ? commentOnPicked : undefined}
        />
        {ignored.length > 0 && <IgnoredRegions regions={ignored} />}
      </Inspector>
    </div>
  );
}
