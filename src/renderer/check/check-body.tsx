import { entryUrl } from '../../shared/desktop.ts';
import { useMarks } from '../comments/marks.ts';
import { Frame } from '../inspector/frame.tsx';
import { Quoted } from '../inspector/quoted.tsx';
import { useIgnored } from '../review/ignoring.ts';
import { useUi } from '../state/ui.ts';
import { useCommand } from '../state/use-command.ts';
import type { Outline } from '../viewer/comparison.ts';
import { regionOn } from '../viewer/geometry.ts';
import { Viewer } from '../viewer/viewer.tsx';
import { isDeciding, isPlaced, outlinesOf } from '../work/findings.ts';
import type { Shot } from '../work/parts.ts';
import { usePage } from '../work/work.ts';
import './check.css';
import { Controls } from './controls.tsx';
import { FindingList } from './finding-list.tsx';
import { isScrolled, openingMode } from './opening.ts';
import { factsOf, Remarks } from './summary.tsx';

/** One view, before and after. */
export function CheckBody({ shot }: { shot: Shot }) {
  const { picked, project, hasAgent } = usePage();
  const { entry, first, view, findings } = shot;
  const decided = isDeciding(shot);
  // The stand-in key of an old check means nothing to the app.
  const key = entry.check.views && view.key;
  const pick = useUi((ui) => ui.picked);
  const ignored = useIgnored(project).regions.filter((one) => !one.view || one.view === key);
  const marks = useMarks(entry, (mark) => (mark.view ? mark.view === key : decided));
  const draws = project !== null || hasAgent;

  function commentOnPicked() {
    if (!picked || !isPlaced(picked)) return;
    // A mark lies on the after picture, which may be shorter than the before.
    const size = view[`${picked.side}_size`] ?? view.after_size;
    const { x, y, w, h } = regionOn(view.after_size, picked.region, size);
    const [left, top] = [Math.min(x, 1), Math.min(y, 1)];
    const region = { x: left, y: top, w: Math.min(w, 1 - left), h: Math.min(h, 1 - top) };
    marks.add({ region, view: key });
  }
  useCommand('mark', commentOnPicked, draws);

  const outlines: Outline[] = [
    ...findings.flatMap((finding) => outlinesOf(finding, finding === picked)),
    ...ignored.map(({ region }): Outline => ({ kind: 'ignored', region, side: 'after' })),
    ...marks.outlines,
  ];
  const before = { url: entryUrl(first.id, 'before', view.key), label: 'Before' };
  const stage = (
    <Viewer
      key={`${entry.id} ${view.key}`}
      before={view.before_png ? before : undefined}
      after={{ url: entryUrl(entry.id, 'after', view.key), label: 'After' }}
      size={view.after_size}
      scrolls={isScrolled(view)}
      opensIn={openingMode(shot)}
      outlines={outlines}
      pick={pick}
      onDraw={draws ? (region) => marks.add({ region, view: key }) : undefined}
    />
  );

  return (
    <Frame stage={stage} facts={factsOf(shot)}>
      {decided && entry.check.error_text && <Quoted title="Error" text={entry.check.error_text} />}
      <FindingList shot={shot} onComment={draws ? commentOnPicked : undefined} />
      <Controls />
      <Remarks shot={shot} ignored={ignored.length} />
    </Frame>
  );
}
