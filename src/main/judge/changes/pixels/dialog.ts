import { area, contains, wholeOf } from '../../boxes.ts';
import { luma } from '../../colour.ts';
import { lowest } from '../../groups.ts';
import { type Alignment, holdsAny } from './align.ts';
import type { Comparison } from './comparison.ts';
import type { Element } from './elements.ts';
import { type Finding, findingOf } from './finding.ts';
import { isStill } from './likeness.ts';

/** A dialog covers at least this share of the screen, and dims at least this share of the text. */
const DIALOG = { size: 0.03, dimmed: 0.8 };

/**
 * A dialog that opened or closed, and the dimming that goes with it: a large panel in only the
 * frame whose other text is dimmed. What it hides is still there, so nothing else is listed.
 */
export function findDialog(
  comparison: Comparison,
  { kept, gone, fresh }: Alignment,
): Finding[] | undefined {
  const marks = kept.filter((pair) => pair.was.type === 'mark' && isStill(pair));
  const contrast = ({ ink, paper }: Element) => Math.abs(luma(ink) - luma(paper));
  const frame = wholeOf(comparison.after);
  const dialogIn = (side: 'was' | 'now', other: 'was' | 'now', lost: Element[]) => {
    const dimmed = marks.filter((pair) => contrast(pair[side]) < 0.9 * contrast(pair[other]));
    if (dimmed.length <= DIALOG.dimmed * marks.length) return undefined;
    const panels = lost.filter(
      (panel) =>
        area(panel) > DIALOG.size * area(frame) &&
        holdsAny(panel, lost) &&
        marks.filter(({ was }) => contains(panel, was)).length <= marks.length / 4,
    );
    const panel = lowest(panels, (one) => -area(one));
    return panel && lost.filter((element) => contains(panel, element));
  };
  const [opened, closed] = [dialogIn('now', 'was', fresh), dialogIn('was', 'now', gone)];
  if (!opened && !closed) return undefined;
  const colours = [marks[0]!.was.paper, marks[0]!.now.paper];
  return [
    opened ? findingOf('added', [], opened) : findingOf('removed', closed!, []),
    { kind: 'recoloured', before: frame, after: frame, was: [], now: [], colours },
  ];
}
