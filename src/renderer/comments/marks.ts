import { letterOf } from '../../shared/comments.ts';
import type { Entry, Mark } from '../../shared/history.ts';
import { setUi } from '../state/ui.ts';
import { formatPosition } from '../ui/format.ts';
import type { Outline } from '../viewer/comparison.ts';
import { usePage } from '../work/work.ts';
import { addMark, useDraft } from './drafts.ts';

export function nameMark({ region, at_s, page }: Mark, index: number): string {
  const moment = at_s === undefined ? '' : ` at ${formatPosition(at_s)}`;
  return `${region ? 'Box' : 'Moment'} ${letterOf(index)}${moment}${page ? ` on page ${page}` : ''}`;
}

/** The boxes on an entry that `shows` accepts, sent or not, and a way to add one. */
export function useMarks(entry: Entry, shows: (mark: Mark) => boolean) {
  const { feedback, draftId } = usePage();
  const draft = { ...useDraft(draftId), entry_id: draftId };
  const outlines = [...feedback, draft].flatMap(({ marks, entry_id }) =>
    marks.flatMap((mark, index): Outline | [] => {
      const { region } = mark;
      if (!region || (mark.entry_id ?? entry_id) !== entry.id || !shows(mark)) return [];
      const kind = marks === draft.marks ? 'drawn' : 'sent';
      return { kind, region, side: 'after', tag: letterOf(index) };
    }),
  );
  function add(mark: Mark) {
    addMark(draftId, { ...mark, entry_id: entry.id });
    setUi({ drawing: false });
  }
  return { outlines, add };
}
