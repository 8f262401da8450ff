import type { Feedback, Mark } from '../../shared/history.ts';
import { letterOf } from '../../shared/comments.ts';
import { setUi } from '../state/ui.ts';
import { formatPosition } from '../ui/format.ts';
import type { Outline } from '../viewer/comparison.ts';
import { addMark, useDraft } from './drafts.ts';

export function nameMark({ region, at_s }: Mark, index: number): string {
  const moment = at_s === undefined ? '' : ` at ${formatPosition(at_s)}`;
  return `${region ? 'Box' : 'Moment'} ${letterOf(index)}${moment}`;
}

/** The boxes of an entry's comments and of its draft that `shows` accepts, and a way to add one. */
export function useMarks(id: string, feedback: Feedback[], shows: (mark: Mark) => boolean) {
  const draft = useDraft(id);
  const outlines = [...feedback, draft].flatMap(({ marks }) =>
    marks.flatMap((mark, index): Outline | [] => {
      const { region } = mark;
      if (!region || !shows(mark)) return [];
      const kind = marks === draft.marks ? 'drawn' : 'sent';
      return { kind, region, side: 'after', tag: letterOf(index) };
    }),
  );
  function add(mark: Mark) {
    addMark(id, mark);
    setUi({ drawing: false });
  }
  return { outlines, add };
}
